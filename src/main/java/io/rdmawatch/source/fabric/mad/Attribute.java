package io.rdmawatch.source.fabric.mad;

/** What can be asked of a device. */
public enum Attribute {
    NODE_DESCRIPTION(Agent.SUBNET, 0x0010),
    NODE_INFO(Agent.SUBNET, 0x0011),
    PORT_INFO(Agent.SUBNET, 0x0015),
    SM_INFO(Agent.SUBNET, 0x0020),
    PORT_INFO_EXTENDED(Agent.SUBNET, 0x0033),
    MELLANOX_PORT_INFO(Agent.SUBNET, 0xFF90),
    CLASS_PORT_INFO(Agent.PERFORMANCE, 0x0001),
    PORT_COUNTERS(Agent.PERFORMANCE, 0x0012),
    RECEIVE_ERROR_DETAILS(Agent.PERFORMANCE, 0x0015),
    PORT_COUNTERS_EXTENDED(Agent.PERFORMANCE, 0x001D),
    EXTENDED_SPEEDS_COUNTERS(Agent.PERFORMANCE, 0x001F);

    /** The part of a device that answers. Subnet management travels without flow control, so it has the smaller window. */
    public enum Agent {
        SUBNET,
        PERFORMANCE
    }

    public final Agent agent;
    public final int id;

    Attribute(Agent agent, int id) {
        this.agent = agent;
        this.id = id;
    }
}
