package io.rdmawatch.model.explain;

import io.rdmawatch.model.fabric.Guid;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Optional;

/** IP addresses and GIDs as logs and sysfs spell them. Nothing here asks a name server. */
public final class LoggedAddress {
    private LoggedAddress() {}

    /** One spelling for each address, without a zone. Any other text stays as it is. */
    public static String plain(String text) {
        return parse(text).map(InetAddress::getHostAddress).orElse(text);
    }

    public static boolean isOne(String text) {
        return parse(text).isPresent();
    }

    /** The port GUID in a link-local address of IPoIB, which has one of its bits flipped (RFC 4391, section 8). */
    public static Optional<String> portGuidIn(String address) {
        return parse(address)
                .filter(parsed -> parsed instanceof Inet6Address && parsed.isLinkLocalAddress())
                .map(parsed -> Guid.text(ByteBuffer.wrap(parsed.getAddress()).getLong(Long.BYTES) ^ (0x02L << 56)));
    }

    private static Optional<InetAddress> parse(String text) {
        try {
            return text.matches("[\\d.]{7,15}|.*:.*")
                    ? Optional.of(InetAddress.ofLiteral(text.replaceFirst("%.*", "")))
                    : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
