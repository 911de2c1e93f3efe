package io.rdmawatch.model.owner;

import io.rdmawatch.model.host.HostDevice;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/**
 * The EC2 instance that this host is. Text that is not known is empty.
 *
 * @param eniIds the id of each network interface, by its MAC address in lower case
 */
public record Ec2Instance(String id, String type, String region, String autoScalingGroup, Map<String, String> eniIds) {
    public static final Ec2Instance UNKNOWN = new Ec2Instance("", "", "", "", Map.of());

    public Ec2Instance {
        eniIds = Map.copyOf(eniIds);
    }

    /** Empty text unless the device is an EFA: a RoCE port's GID has the same shape. */
    public String eniOf(HostDevice device) {
        if (!device.identity().efa() || device.ports().isEmpty()) {
            return "";
        }
        return macOf(device.ports().getFirst().address().gid()).map(eniIds::get).orElse("");
    }

    /** A link-local GID holds the MAC address as a modified EUI-64 (RFC 4291, appendix A). */
    static Optional<String> macOf(String gid) {
        String digits = gid.replace(":", "");
        if (digits.length() != 32 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            return Optional.empty();
        }
        byte[] b = HexFormat.of().parseHex(digits);
        boolean linkLocal = b[0] == (byte) 0xfe && (b[1] & 0xc0) == 0x80;
        if (!linkLocal || b[11] != (byte) 0xff || b[12] != (byte) 0xfe) {
            return Optional.empty();
        }
        byte[] mac = {(byte) (b[8] ^ 0x02), b[9], b[10], b[13], b[14], b[15]};
        return Optional.of(HexFormat.ofDelimiter(":").formatHex(mac));
    }
}
