package io.rdmawatch.source.host;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostInventory;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.platform.files.FileProblem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This host's adapters, read afresh from sysfs. A bad file, port or device never takes the others with it. */
public final class HostSource implements Source<HostSnapshot> {
    /** Far above a host with every virtual function switched on. */
    static final int MAX_DEVICES = 4096;

    private static final Logger LOG = LoggerFactory.getLogger(HostSource.class);

    private final HostSettings settings;
    private final InstantSource clock;
    private final Path classFolder;
    private final String hardwareId;
    private final InventoryReader inventory;
    private final Map<String, WatchedDevice> watched = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("sysfs-", 1).daemon().factory());
    private boolean toldOfNoDevices;

    public HostSource(HostSettings settings, InstantSource clock) {
        this.settings = settings;
        this.clock = clock;
        this.classFolder = settings.sysfs().resolve("class/infiniband");
        this.inventory = new InventoryReader(settings);
        this.hardwareId = Sysfs.textOrEmpty(settings.sysfs() + "/class/dmi/id/product_uuid");
    }

    @Override
    public HostSnapshot read() {
        long start = System.nanoTime();
        Instant now = clock.instant();
        Machine machine = machine();
        List<String> names;
        try {
            names = deviceNames();
        } catch (IOException e) {
            var failure = new OperatorException(
                    "cannot list " + classFolder + ": " + FileProblem.of(e),
                    "--path.sysfs must name the root of sysfs, and this user must be able to read it");
            return new HostSnapshot(now, machine, List.of(), List.of(), Attempt.failed(since(start), failure));
        }
        var wanted = new ArrayList<WatchedDevice>();
        var excluded = new ArrayList<String>();
        for (String name : names) {
            if (!settings.wanted().test(name) || (!watched.containsKey(name) && SubDevices.isOne(classFolder, name))) {
                excluded.add(name);
            } else if (watched.containsKey(name) || !new File(classFolder + "/" + name).isFile()) {
                wanted.add(watched.computeIfAbsent(name, _ -> new WatchedDevice(settings.sysfs(), name)));
            }
        }
        // A device that left with a read still blocked is kept, so that its return adds no second thread.
        Set<WatchedDevice> present = Set.copyOf(wanted);
        for (Iterator<WatchedDevice> each = watched.values().iterator(); each.hasNext(); ) {
            WatchedDevice device = each.next();
            if (!present.contains(device) && !device.isReading()) {
                device.close();
                each.remove();
            }
        }
        List<HostDevice> devices = DevicePoll.read(wanted, now, settings.deviceTimeout(), threads);
        HostInventory around = inventory.read(names, devices, excluded);
        return new HostSnapshot(now, machine, devices, excluded, Attempt.ok(since(start)), around);
    }

    @Override
    public void close() {
        threads.shutdown();
        watched.values().forEach(WatchedDevice::close);
    }

    private List<String> deviceNames() throws IOException {
        List<String> names = Sysfs.list(classFolder.toString()).orElse(List.of());
        if (names.size() > MAX_DEVICES) {
            throw new IOException("it has more than the limit of " + MAX_DEVICES + " devices");
        }
        if (names.isEmpty() && !Files.isDirectory(settings.sysfs())) {
            throw new NoSuchFileException(settings.sysfs().toString());
        }
        if (names.isEmpty() && !toldOfNoDevices) {
            LOG.info("no RDMA devices in {}", classFolder);
            toldOfNoDevices = true;
        }
        var sorted = new ArrayList<>(names);
        sorted.sort(NameOrder::compare);
        return sorted;
    }

    /** Empty if it cannot be read. */
    public static String bootIdIn(Path procfs) {
        return Sysfs.textOrEmpty(procfs + "/sys/kernel/random/boot_id");
    }

    private Machine machine() {
        String uptime = Sysfs.textOrEmpty(settings.procfs() + "/uptime").split(" ", 2)[0];
        Optional<Duration> sinceBoot;
        try {
            sinceBoot = Optional.of(Duration.ofMillis(Math.round(Double.parseDouble(uptime) * 1000)));
        } catch (NumberFormatException e) {
            sinceBoot = Optional.empty();
        }
        return new Machine(
                Sysfs.textOrEmpty(settings.procfs() + "/sys/kernel/hostname"),
                hardwareId,
                bootIdIn(settings.procfs()),
                sinceBoot);
    }

    private static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
