package io.rdmawatch.source.host;

import io.rdmawatch.platform.files.FileProblem;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the network interfaces of one device's ports. The function's own are listed at most once in a poll. */
final class Netdevs {
    /** No adapter has more cables on one device. */
    private static final int MAX_CABLED_PORTS = 4;

    private static final String HYPER_V = "hv_netvsc";

    private record OfFunction(String name, int port, boolean representor) {}

    private final DeviceFiles files;
    private final String classFolder;
    private @Nullable List<OfFunction> listed;

    Netdevs(DeviceFiles files, String sysfs) {
        this.files = files;
        this.classFolder = sysfs + "/class/net/";
    }

    void beginPoll() {
        listed = null;
    }

    /**
     * RoCE names it beside the GID, and soft-RoCE also in {@code parent}. IPoIB's interfaces hang on the PCI function, and count
     * their ports from 0. On Ethernet, one of several is never taken.
     */
    String nameOf(int port, boolean infiniBand) {
        String ofGid = Sysfs.textOrEmpty(files.absolute("ports/" + port + "/gid_attrs/ndevs/0"));
        if (!ofGid.isEmpty()) {
            return ofGid;
        }
        var ofPort = new ArrayList<String>();
        for (OfFunction netdev : ofFunction(infiniBand)) {
            if (netdev.port() == port && !netdev.representor()) {
                ofPort.add(netdev.name());
            }
        }
        if (ofPort.isEmpty()) {
            return infiniBand ? "" : Sysfs.textOrEmpty(files.absolute("parent"));
        }
        return ofPort.size() == 1 || infiniBand ? ofPort.getFirst() : "";
    }

    /** In switchdev mode, mlx5 has its cable on port 1, and a further port for each function that it could serve. */
    boolean isRepresentor(int port, String netdev) {
        if (port == 1) {
            return false;
        }
        if (!netdev.isEmpty()) {
            return isRepresentor(folderOf(netdev));
        }
        return new File(files.absolute("ports/" + port + "/hw_counters/vport_rx_write_requests")).exists()
                || new File(files.absolute("ports/" + (MAX_CABLED_PORTS + 1))).exists()
                || ofFunction(false).stream().anyMatch(OfFunction::representor);
    }

    /** Azure pairs the function with a synthetic interface, which the GID may name in its place. */
    static boolean isFrontEnd(String folder) {
        return Sysfs.linkName(folder + "master/device/driver").equals(HYPER_V)
                || Sysfs.linkName(folder + "device/driver").equals(HYPER_V);
    }

    /** With a slash at its end; empty if this network namespace has no such interface. */
    String folderOf(String netdev) {
        return folderOf(files.absolute("device/net/"), classFolder, netdev);
    }

    static String folderOf(String functionFolder, String classFolder, String netdev) {
        if (netdev.isEmpty()) {
            return "";
        }
        String own = functionFolder + netdev + "/";
        if (new File(own).isDirectory()) {
            return own;
        }
        return new File(classFolder + netdev).isDirectory() ? classFolder + netdev + "/" : "";
    }

    /** The lowest bit of its flags is IFF_UP. */
    static boolean isSetDown(String folder) {
        String flags = Sysfs.textOrEmpty(folder + "flags");
        return flags.startsWith("0x") && (SysfsValues.number(flags.substring(2), 16, 1) & 1) == 0;
    }

    /** A cable's port is named like {@code p0}, and a representor like {@code pf0vf1} or {@code c1pf0sf2}. */
    private static boolean isRepresentor(String folder) {
        return !folder.isEmpty() && Sysfs.textOrEmpty(folder + "phys_port_name").contains("pf");
    }

    private List<OfFunction> ofFunction(boolean infiniBand) {
        if (listed == null) {
            listed = new ArrayList<>();
            try {
                List<String> names = Sysfs.list(files.absolute("device/net")).orElse(List.of());
                for (String name : names) {
                    String folder = files.absolute("device/net/" + name + "/");
                    listed.add(new OfFunction(
                            name,
                            SysfsValues.number(Sysfs.textOrEmpty(folder + "dev_port"), 10, 0) + 1,
                            !infiniBand && names.size() > 1 && isRepresentor(folder)));
                }
            } catch (IOException e) {
                files.failed("device/net", FileProblem.of(e));
            }
        }
        return listed;
    }
}
