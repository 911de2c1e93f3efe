package io.rdmawatch.model.host;

/**
 * What does not change while an adapter stays registered. Text that the device lacks is empty.
 *
 * @param driver the kernel module, such as {@code mlx5_core}
 * @param guid {@code 0x} and 16 digits. On EFA it identifies nothing
 * @param description the node description, which is untrusted text
 * @param virtualFunction whether this host carved it out of another adapter; false inside a guest
 * @param efa known by PCI vendor and device, never by name
 */
public record DeviceIdentity(
        String driver,
        String pciAddress,
        String guid,
        String boardId,
        String firmware,
        String hcaType,
        String description,
        boolean virtualFunction,
        boolean efa) {
    public static final DeviceIdentity UNKNOWN = new DeviceIdentity("", "", "", "", "", "", "", false, false);
}
