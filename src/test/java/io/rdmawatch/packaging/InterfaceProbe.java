package io.rdmawatch.packaging;

import io.rdmawatch.platform.libc.NetCalls;
import io.rdmawatch.platform.libc.NetSockets;
import io.rdmawatch.source.netdev.KernelQueries;
import io.rdmawatch.source.netdev.NetdevPoll;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs in the guest, for what the service cannot show. Its first argument is an interface, of which it prints all statistics as
 * {@code ethtool -S} does. It then polls the others once. One given as {@code NAME=SCRIPT} has that script run in mid-read.
 */
final class InterfaceProbe implements NetCalls {
    private static final int GSTATS = 0x1d;

    private final NetCalls kernel = new NetSockets();
    private final Map<String, String> scripts;

    private InterfaceProbe(Map<String, String> scripts) {
        this.scripts = scripts;
    }

    public static void main(String[] args) throws IOException {
        try (var queries = new KernelQueries(NetSockets::new)) {
            System.out.println("NIC statistics:");
            queries.statistics(netdev(args[0]), _ -> true)
                    .forEach((name, value) -> System.out.println("     " + name + ": " + value));
        }

        var netdevs = new ArrayList<Netdev>();
        var scripts = new HashMap<String, String>();
        for (String arg : List.of(args).subList(1, args.length)) {
            String[] parts = arg.split("=", 2);
            netdevs.add(netdev(parts[0]));
            if (parts.length > 1) {
                scripts.put(parts[0], parts[1]);
            }
        }
        new NetdevPoll(new KernelQueries(() -> new InterfaceProbe(scripts)), Duration.ofMinutes(5))
                .read(netdevs, Set.of(), Instant.now())
                .forEach((netdev, read) -> System.out.println(netdev.name() + " "
                        + (read.found()
                                ? "link "
                                        + read.link().up().map(String::valueOf).orElse("unknown")
                                : "gone")
                        + " " + read.statistics().values()
                        + read.problem().orElse("")));
    }

    private static Netdev netdev(String name) throws IOException {
        Path folder = Path.of("/sys/class/net", name);
        return new Netdev(
                name,
                Integer.parseInt(Files.readString(folder.resolve("ifindex")).strip()),
                Files.readString(folder.resolve("address")).strip());
    }

    /** Mid-read is after the names of the statistics, and before their values. */
    @Override
    public ByteBuffer ethtool(String netdev, int capacity, int... words) throws IOException {
        if (words[0] == GSTATS && scripts.containsKey(netdev)) {
            new ProcessBuilder("sh", "-c", scripts.remove(netdev))
                    .inheritIO()
                    .start()
                    .onExit()
                    .join();
        }
        return kernel.ethtool(netdev, capacity, words);
    }

    @Override
    public ByteBuffer netlink(int protocol, byte[] request) throws IOException {
        return kernel.netlink(protocol, request);
    }

    @Override
    public void close() {
        kernel.close();
    }
}
