package io.rdmawatch.model.counter;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * One row of the {@link CounterCatalogue}.
 *
 * @param driver the driver that the row was written for, {@code any}, or empty for a file that has no row
 * @param metric its full Prometheus name on a host; empty if it is exported with its file's name as a label
 * @param fabric null unless fabric ports have it
 */
public record Counter(
        Place place,
        String driver,
        Nature nature,
        Format format,
        String metric,
        @Nullable OnFabric fabric,
        String meaning) {

    /** Where it is read. The path is kept, since it is the hash of a map's key in every poll. */
    public record Place(CounterFolder folder, String member, String file, String path) {
        public static Place of(CounterFolder folder, String member, String file) {
            return new Place(
                    folder, member, file, folder.directory + "/" + (member.isEmpty() ? "" : member + "/") + file);
        }
    }

    /** What its increase says. */
    public record Nature(
            CounterClass counterClass, @Nullable Traffic traffic, CounterRole role, Symptom symptom) {}

    /** How its raw value is to be taken. */
    public record Format(int bits, Motion motion, CounterUnit unit) {}

    public enum Motion {
        /** Stops at its maximum. */
        SATURATES,
        /** Starts again from zero past its maximum. */
        WRAPS,
        /** Too wide to fill: a decrease is a reset. */
        INCREASES,
        /** A level, not a count. */
        GAUGE
    }

    /**
     * What a counter has if MADs give it.
     *
     * @param metric a whole name that starts with {@code rdmawatch_}, or the end of infiniband_exporter's name
     * @param column its place among the fabric's counters, in memory only
     */
    public record OnFabric(String specName, CounterGroup group, String metric, int column) {
        public boolean isInfinibandExporters() {
            return !metric.startsWith("rdmawatch_");
        }
    }

    public CounterFolder folder() {
        return place.folder;
    }

    /** Its name in sysfs or in {@code ethtool -S}; for a counter that only MADs give, its name in the specification. */
    public String file() {
        return place.file;
    }

    /** The member of a bond that it belongs to, or empty text. */
    public String member() {
        return place.member;
    }

    /** Such as {@code counters/symbol_error}: unique within a port or a device, and stable across releases. */
    public String path() {
        return place.path;
    }

    public CounterClass counterClass() {
        return nature.counterClass;
    }

    /** The total that this counter is, or is a part of. */
    public @Nullable Traffic traffic() {
        return nature.traffic;
    }

    public CounterRole role() {
        return nature.role;
    }

    public Symptom symptom() {
        return nature.symptom;
    }

    public int bits() {
        return format.bits;
    }

    public Motion motion() {
        return format.motion;
    }

    public CounterUnit unit() {
        return format.unit;
    }

    /** For a counter that fabric ports have. */
    public OnFabric onFabric() {
        return requireNonNull(fabric, file());
    }

    /** The name in the InfiniBand specification and in perfquery's output, or else that of the file. */
    public String specName() {
        return fabric == null ? file() : fabric.specName();
    }

    /** What to multiply the raw value by. */
    public int scale() {
        return unit().scale;
    }

    /** An unsigned raw value in the counter's unit, which may pass 64 bits. */
    public BigInteger scaled(long value) {
        return Unsigned.big(value).multiply(BigInteger.valueOf(scale()));
    }

    /** Whether it changes on a healthy, busy port. */
    public boolean isRoutine() {
        return counterClass() == CounterClass.TRAFFIC
                || counterClass() == CounterClass.MANAGEMENT
                || counterClass() == CounterClass.CORRECTED
                || isGauge();
    }

    public boolean isGauge() {
        return motion() == Motion.GAUGE;
    }

    public boolean isLinkError() {
        return counterClass() == CounterClass.LINK_ERROR;
    }

    /** Unsigned. */
    public long maxValue() {
        return -1L >>> (Long.SIZE - bits());
    }

    /** Unique within a port and its device together, and stable across releases. */
    public String key() {
        return folder() == CounterFolder.DEVICE ? CounterCatalogue.DEVICE_KEY + file() : path();
    }

    /** Whether it belongs to the port's network interface, which can be renamed or taken into a pod at any time. */
    public boolean isOfInterface() {
        return folder() == CounterFolder.NETDEV || folder() == CounterFolder.ETHERNET;
    }

    /** The same statistic, of one member of a bond. */
    public Counter ofMember(String member) {
        return new Counter(Place.of(folder(), member, file()), driver, nature, format, metric, fabric, meaning);
    }

    /** What people call it: its file and, in a bond, its member. */
    public String label() {
        return member().isEmpty() ? file() : file() + " of " + member();
    }

    /** The same counter, where other evidence shows that it counted damage on this link. */
    public Counter asLinkError() {
        var damage = new Nature(CounterClass.LINK_ERROR, traffic(), role(), symptom());
        return new Counter(place, driver, damage, format, metric, fabric, meaning);
    }

    // Rows are map keys in every poll, so only what tells them apart is compared.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Counter that
                && folder() == that.folder()
                && path().equals(that.path())
                && driver.equals(that.driver);
    }

    @Override
    public int hashCode() {
        return path().hashCode();
    }

    @Override
    public String toString() {
        return label();
    }
}
