package io.rdmawatch.model.host;

import java.util.HexFormat;

/**
 * One entry of a port's GID table.
 *
 * @param gid as eight groups of four digits
 * @param type {@code IB/RoCE v1} or {@code RoCE v2}; empty if it is not known
 */
public record Gid(int index, String gid, String type, String netdev) {
    private static final String IPV4 = "0000:0000:0000:0000:0000:ffff:";

    public boolean isIpv4() {
        return gid.startsWith(IPV4);
    }

    /** Whether its packets can pass a router: it is RoCE v2, and neither kind of link-local address. */
    public boolean isRoutable() {
        return type.equals("RoCE v2") && !gid.startsWith("fe80:") && !gid.startsWith(IPV4 + "a9fe:");
    }

    /** As {@code ip} shows an IPv4 address; any other is the GID. */
    public String address() {
        if (!gid.matches(IPV4 + "\\p{XDigit}{4}:\\p{XDigit}{4}")) {
            return gid;
        }
        int address = HexFormat.fromHexDigits(gid.substring(IPV4.length()).replace(":", ""));
        return (address >>> 24) + "." + ((address >> 16) & 0xff) + "." + ((address >> 8) & 0xff) + "."
                + (address & 0xff);
    }
}
