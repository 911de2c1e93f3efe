package io.rdmawatch.sim.host;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.TemporaryFolder;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.sim.host.AdapterFiles.Kind;
import io.rdmawatch.source.netdev.NetdevQueries;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Collectors;

/** A host in a temporary folder that closing removes. */
public final class SimulatedHost implements AutoCloseable {
    public static final String HOSTNAME = "simulated-node";

    private static final int EFA_DEVICES = 4;
    private static final int ROCE_RAILS = 8;

    public enum Shape {
        /** Two InfiniBand ports, one RoCE port and four EFAs. */
        MIXED,
        /** Eight RoCE rails, each on a switch of its own. */
        ROCE
    }

    private final TemporaryFolder folder = new TemporaryFolder("rdmawatch-host-");
    private final Path root;
    private final InstantSource clock;
    private final Instant origin;
    private final Map<String, SimulatedAdapter> adapters = new LinkedHashMap<>();
    private boolean closed;

    public SimulatedHost(long seed, InstantSource clock) {
        this(seed, clock, Shape.MIXED);
    }

    public SimulatedHost(long seed, InstantSource clock, Shape shape) {
        this.root = folder.path();
        this.clock = clock;
        // The host booted when the month began, so that one command's counters go on from the last one's.
        this.origin = clock.instant()
                .atOffset(ZoneOffset.UTC)
                .withDayOfMonth(1)
                .truncatedTo(ChronoUnit.DAYS)
                .toInstant();
        var random = new SplittableRandom(seed);
        if (shape == Shape.ROCE) {
            for (int i = 0; i < ROCE_RAILS; i++) {
                add("mlx5_" + i, Kind.ROCE, random);
            }
        } else {
            add("mlx5_0", Kind.INFINIBAND, random);
            add("mlx5_1", Kind.INFINIBAND, random);
            add("mlx5_2", Kind.ROCE, random);
            for (int i = 0; i < EFA_DEVICES; i++) {
                add("rdmap" + (16 + adapters.size()) + "s0", Kind.EFA, random);
            }
        }
        AdapterFiles.write(root.resolve("proc/sys/kernel/hostname"), HOSTNAME);
        AdapterFiles.write(
                root.resolve("proc/sys/kernel/random/boot_id"), new UUID(seed, origin.getEpochSecond()).toString());
        advance();
    }

    public Path sysfs() {
        return root.resolve("sys");
    }

    /** The MAC address that each EFA's GID maps to, by device name. */
    public Map<String, String> efaMacs() {
        var macs = new LinkedHashMap<String, String>();
        adapters.forEach((name, adapter) -> {
            if (adapter.files.kind() == Kind.EFA) {
                macs.put(name, adapter.files.mac());
            }
        });
        return macs;
    }

    /** Responds for this host's network interfaces. */
    public NetdevQueries kernel() {
        return new SimulatedKernel(netdevs());
    }

    /** What {@code lldpctl -f json0} would print. */
    public String lldpctl() {
        return netdevs().stream()
                .flatMap(netdev -> netdev.lldpNeighbor().stream())
                .collect(Collectors.joining(",", "{\"lldp\":[{\"interface\":[", "]}]}"));
    }

    /** Starts a fault now. */
    public void inject(String device, HostFault fault) {
        inject(device, fault, Duration.ZERO);
    }

    public synchronized void inject(String device, HostFault fault, Duration ago) {
        SimulatedAdapter adapter = adapters.get(device);
        if (adapter == null) {
            throw new OperatorException("the simulated host has no device '" + device + "'; it has "
                    + String.join(", ", adapters.keySet()));
        }
        if (fault.needsRoce() && adapter.files.kind() != Kind.ROCE) {
            throw new OperatorException(
                    "that fault needs a RoCE port, and " + device + " is none; name mlx5_2, or add --simulate.roce");
        }
        adapter.inject(fault, clock.instant().minus(ago));
    }

    /** Brings every file up to the clock. */
    public synchronized void advance() {
        if (closed) {
            return;
        }
        Instant now = clock.instant();
        adapters.values().forEach(adapter -> adapter.advance(origin, now));
        BigDecimal uptime =
                BigDecimal.valueOf(Math.max(0, Duration.between(origin, now).toMillis()), 3);
        AdapterFiles.write(root.resolve("proc/uptime"), uptime + " 0.00");
    }

    /** Wraps the reader of {@link #sysfs} so that each reading sees the present. Closing it closes this host too. */
    public Source<HostSnapshot> driving(Source<HostSnapshot> reader) {
        return new Source<>() {
            @Override
            public HostSnapshot read() {
                advance();
                return reader.read();
            }

            @Override
            public void close() {
                reader.close();
                SimulatedHost.this.close();
            }
        };
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        folder.close();
    }

    private List<SimulatedNetdev> netdevs() {
        return adapters.values().stream()
                .flatMap(adapter -> adapter.netdev.stream())
                .toList();
    }

    private void add(String name, Kind kind, SplittableRandom random) {
        adapters.put(name, new SimulatedAdapter(new AdapterFiles(sysfs(), name, kind, adapters.size()), random));
    }
}
