package io.rdmawatch.model.counter;

/** Where sysfs keeps a counter. */
public enum CounterFolder {
    /** A port's standard InfiniBand counters. */
    COUNTERS("counters"),
    /** A port's wide traffic counters, on kernels before 4.5. */
    COUNTERS_EXT("counters_ext"),
    /** A port's counters under names that the driver chooses. */
    HW_COUNTERS("hw_counters"),
    /** The same, for a whole device. */
    DEVICE("hw_counters"),
    /** The folder of a RoCE port's network interface, whatever that is called. */
    NETDEV("netdev"),
    /** Not in sysfs: the driver of the port's network interface gives it, through ethtool's ioctl or netlink. */
    ETHERNET("ethernet"),
    /** Not in sysfs: only MADs give it. */
    FABRIC("fabric");

    public final String directory;

    CounterFolder(String directory) {
        this.directory = directory;
    }
}
