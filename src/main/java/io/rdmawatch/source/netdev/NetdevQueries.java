package io.rdmawatch.source.netdev;

import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.host.Qos;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** All that is ever asked of a network interface, for one thread. What a driver does not offer is empty, and no failure. */
public interface NetdevQueries extends AutoCloseable {
    /**
     * What tells an interface from all others.
     *
     * @param address its hardware address, as sysfs spells it
     */
    record Netdev(String name, int index, String address) {}

    /** The link as the driver sees it. */
    record LinkState(Optional<Boolean> up, Optional<LinkDownReason> downReason, Optional<Long> linkDowns) {
        public static final LinkState UNKNOWN = new LinkState(Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** A page of a module's EEPROM, at one of its two I2C addresses. */
    record EepromPage(int address, int number) {
        static final EepromPage BASE = of(0);
        static final EepromPage SFP_LEVELS = new EepromPage(0x51, 0);

        public static EepromPage of(int number) {
            return new EepromPage(0x50, number);
        }
    }

    /** Whether this network namespace has just that interface now. */
    boolean has(Netdev netdev) throws IOException;

    /** As {@code ethtool -S}, for the names that are wanted. */
    Map<String, Long> statistics(Netdev netdev, Predicate<String> wanted) throws IOException;

    LinkState linkState(Netdev netdev, boolean withLinkDowns) throws IOException;

    /** By the catalogue's names. */
    Map<String, Long> fecStatistics(Netdev netdev) throws IOException;

    Optional<Qos> qos(Netdev netdev) throws IOException;

    /** Bytes of the module's EEPROM, within one half of a page. It takes CAP_NET_ADMIN. */
    Optional<byte[]> eeprom(Netdev netdev, EepromPage page, int offset, int length) throws IOException;

    /** Ends a round of queries. A later query starts another. */
    @Override
    default void close() {}
}
