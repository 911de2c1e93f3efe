package io.rdmawatch.source.mad;

/** What can be asked of a device. */
public enum Attribute {
    NODE_DESCRIPTION(ManagementClass.SUBNET, 0x0010),
    NODE_INFO(ManagementClass.SUBNET, 0x0011),
    PORT_INFO(ManagementClass.SUBNET, 0x0015),
    SM_INFO(ManagementClass.SUBNET, 0x0020),
    PORT_INFO_EXTENDED(ManagementClass.SUBNET, 0x0033),
    MELLANOX_PORT_INFO(ManagementClass.SUBNET, 0xFF90),
    CLASS_PORT_INFO(ManagementClass.PERFORMANCE, 0x0001),
    PORT_COUNTERS(ManagementClass.PERFORMANCE, 0x0012),
    RECEIVE_ERROR_DETAILS(ManagementClass.PERFORMANCE, 0x0015),
    PORT_COUNTERS_EXTENDED(ManagementClass.PERFORMANCE, 0x001D),
    EXTENDED_SPEEDS_COUNTERS(ManagementClass.PERFORMANCE, 0x001F),
    GENERAL_INFO(ManagementClass.VENDOR, 0x0017),
    ACCESS_REGISTER(ManagementClass.VENDOR, 0x0051);

    public final ManagementClass managementClass;
    public final int id;

    Attribute(ManagementClass managementClass, int id) {
        this.managementClass = managementClass;
        this.id = id;
    }
}
