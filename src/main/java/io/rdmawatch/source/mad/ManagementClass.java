package io.rdmawatch.source.mad;

/** The agent in a device that takes a MAD. */
public enum ManagementClass {
    /** Its MADs (SMPs) travel without flow control, and may take a directed route. */
    SUBNET(0x01),
    PERFORMANCE(0x04),
    /** NVIDIA's own. It shares the window of the performance class. */
    VENDOR(0x0A);

    /** The class of an SMP on a directed route. */
    public static final int DIRECTED = 0x81;

    public final int id;

    ManagementClass(int id) {
        this.id = id;
    }

    /** Any other class is a general service (GMP): it goes to queue pair 1 with a P_Key, and can be redirected. */
    public boolean isSubnet() {
        return this == SUBNET;
    }
}
