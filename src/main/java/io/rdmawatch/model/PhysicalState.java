package io.rdmawatch.model;

/** The state of a port's link, numbered as in PortInfo and in sysfs. */
public enum PhysicalState {
    UNKNOWN(0, "Unknown"),
    SLEEP(1, "Sleep"),
    POLLING(2, "Polling"),
    DISABLED(3, "Disabled"),
    TRAINING(4, "Training"),
    LINK_UP(5, "LinkUp"),
    LINK_ERROR_RECOVERY(6, "LinkErrorRecovery"),
    PHY_TEST(7, "PhyTest");

    private static final PhysicalState[] BY_ID = values();

    public final int id;
    public final String label;

    PhysicalState(int id, String label) {
        this.id = id;
        this.label = label;
    }

    public static PhysicalState of(int id) {
        return id >= 0 && id < BY_ID.length ? BY_ID[id] : UNKNOWN;
    }
}
