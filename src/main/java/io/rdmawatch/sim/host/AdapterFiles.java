package io.rdmawatch.sim.host;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** One single-port adapter in a sysfs tree, laid out as the kernel does it. */
public final class AdapterFiles {
    public enum Kind {
        INFINIBAND("mlx5_core", "0x15b3", "0x1021", "InfiniBand", "400 Gb/sec (4X NDR)"),
        ROCE("mlx5_core", "0x15b3", "0x1021", "Ethernet", "200 Gb/sec (2X NDR)"),
        EFA("efa", "0x1d0f", "0xefa1", "Unknown", "100 Gb/sec (4X EDR)");

        private final String driver;
        private final String vendor;
        private final String product;
        private final String linkLayer;
        private final String rate;

        Kind(String driver, String vendor, String product, String linkLayer, String rate) {
            this.driver = driver;
            this.vendor = vendor;
            this.product = product;
            this.linkLayer = linkLayer;
            this.rate = rate;
        }
    }

    private final Path classLink;
    private final Path directory;
    private final Kind kind;
    private final int slot;

    /** Writes an adapter that is up, with every counter of its driver at zero. Its addresses follow from the slot. */
    public AdapterFiles(Path sysfs, String name, Kind kind, int slot) {
        this.kind = kind;
        this.slot = slot;
        this.classLink = sysfs.resolve("class/infiniband").resolve(name);
        Path function = sysfs.resolve("devices/pci0000:00").resolve(pciAddress());
        this.directory = function.resolve("infiniband").resolve(name);
        link(directory.resolve("device"), Path.of("../../..", pciAddress()));
        link(function.resolve("driver"), Path.of("../../../bus/pci/drivers", kind.driver));
        link(
                sysfs.resolve("bus/pci/devices").resolve(pciAddress()),
                Path.of("../../../devices/pci0000:00", pciAddress()));
        writeIdentity();
        writePort();
        writeCounters();
        plugIn();
    }

    public String name() {
        return String.valueOf(classLink.getFileName());
    }

    public Kind kind() {
        return kind;
    }

    public int slot() {
        return slot;
    }

    public String pciAddress() {
        return "0000:%02x:%02x.0".formatted(0x10 + slot % 0xe0, slot / 0xe0);
    }

    /** The address that an EFA or RoCE port's first GID is made from. */
    public String mac() {
        return "0a:5e:fa:00:%02x:%02x".formatted(slot >> 8, slot & 0xff);
    }

    /** A file of the device, such as {@code ports/1/rate}. */
    public Path file(String path) {
        return directory.resolve(path);
    }

    public AdapterFiles set(String path, String text) {
        write(file(path), text);
        return this;
    }

    /** Sets a counter of port 1, in whichever folder has it; a new one goes to {@code hw_counters}. */
    public AdapterFiles counter(String name, long unsigned) {
        return set(counterPath(name), Long.toUnsignedString(unsigned));
    }

    public String counterPath(String name) {
        boolean standard = kind != Kind.EFA
                && CounterCatalogue.known(CounterFolder.COUNTERS, name, false).isPresent();
        return (standard ? "ports/1/counters/" : "ports/1/hw_counters/") + name;
    }

    public AdapterFiles up() {
        return state("4: ACTIVE", "5: LinkUp", kind.rate);
    }

    public AdapterFiles down() {
        return state("1: DOWN", kind == Kind.ROCE ? "3: Disabled" : "2: Polling", "10 Gb/sec (4X SDR)");
    }

    public AdapterFiles state(String state, String physicalState, String rate) {
        return set("ports/1/rate", rate)
                .set("ports/1/phys_state", physicalState)
                .set("ports/1/state", state);
    }

    /** Gives the device and its port a GUID, as another card in the same slot would have. */
    public AdapterFiles guid(long guid) {
        String groups = "%04x:%04x:%04x:%04x"
                .formatted(guid >>> 48, (guid >>> 32) & 0xffff, (guid >>> 16) & 0xffff, guid & 0xffff);
        return set("node_guid", groups).set("ports/1/gids/0", "fe80:0000:0000:0000:" + groups);
    }

    public AdapterFiles plugIn() {
        link(classLink, requireNonNull(classLink.getParent()).relativize(directory));
        return this;
    }

    /** Takes the device out of the class folder, as when it falls off the bus. */
    public AdapterFiles unplug() {
        try {
            Files.deleteIfExists(classLink);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces a file whole, so that a reader never finds it empty. The draft lies outside its folder. */
    public static void write(Path file, String text) {
        try {
            Path folder = requireNonNull(file.getParent());
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectories(folder);
                Files.writeString(file, text + "\n");
                return;
            }
            Path draft = folder.resolveSibling(".draft");
            Files.writeString(draft, text + "\n");
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void link(Path link, Path target) {
        try {
            Files.createDirectories(requireNonNull(link.getParent()));
            Files.deleteIfExists(link);
            Files.createSymbolicLink(link, target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeIdentity() {
        set("device/vendor", kind.vendor).set("device/device", kind.product);
        set("device/current_link_width", "16").set("device/max_link_width", "16");
        set("device/current_link_speed", "32.0 GT/s PCIe").set("device/max_link_speed", "32.0 GT/s PCIe");
        if (kind == Kind.EFA) {
            set("fw_ver", "").set("node_desc", "").set("node_type", "7: unspecified");
        } else {
            set("fw_ver", "28.41.1000").set("node_desc", "node001 " + name()).set("node_type", "1: CA");
            set("board_id", "MT_0000000838").set("hca_type", "MT4129");
        }
        guid(kind == Kind.INFINIBAND ? 0x0200_0000_0a00_0000L + slot : 0x085e_faff_fe00_0000L + slot);
    }

    private void writePort() {
        up().set("ports/1/link_layer", kind.linkLayer);
        set("ports/1/lid", kind == Kind.INFINIBAND ? "0x" + Integer.toHexString(slot + 1) : "0x0");
        if (kind == Kind.INFINIBAND) {
            set("device/net/ib" + slot + "/dev_port", "0");
        } else if (kind == Kind.ROCE) {
            set("ports/1/gid_attrs/ndevs/0", "eth" + slot);
        }
    }

    private void writeCounters() {
        for (Counter row : CounterCatalogue.onHosts()) {
            boolean standard =
                    row.folder() == CounterFolder.COUNTERS && !row.file().equals("port_rcv_discards");
            if (kind == Kind.EFA
                    ? row.driver().equals("efa")
                    : standard || row.driver().equals("mlx5")) {
                set((row.folder() == CounterFolder.DEVICE ? "" : "ports/1/") + row.path(), "0");
            }
        }
        set("ports/1/hw_counters/lifespan", "12");
    }
}
