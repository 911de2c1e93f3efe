package io.rdmawatch.model.fabric;

/**
 * What only the native backend learns of a device. Each is 0 where it is not known.
 *
 * @param systemGuid shared by the chips of one switch or director, and by the functions of one card
 * @param deviceId the chip's model
 * @param plane the local plane (XDR) through which it was found
 */
public record NodeDetails(long systemGuid, int vendorId, int deviceId, int plane) {
    public static final NodeDetails UNKNOWN = new NodeDetails(0, 0, 0);

    /** From a file, whose devices cannot be asked. */
    public NodeDetails(long systemGuid, int deviceId, int plane) {
        this(systemGuid, 0, deviceId, plane);
    }
}
