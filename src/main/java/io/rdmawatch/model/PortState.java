package io.rdmawatch.model;

/** A port's logical state, numbered as in PortInfo and in sysfs. */
public enum PortState {
    UNKNOWN(0, "Unknown"),
    DOWN(1, "Down"),
    INITIALIZE(2, "Initialize"),
    ARMED(3, "Armed"),
    ACTIVE(4, "Active"),
    ACTIVE_DEFER(5, "ActiveDefer");

    private static final PortState[] BY_ID = values();

    public final int id;
    public final String label;

    PortState(int id, String label) {
        this.id = id;
        this.label = label;
    }

    public static PortState of(int id) {
        return id >= 0 && id < BY_ID.length ? BY_ID[id] : UNKNOWN;
    }
}
