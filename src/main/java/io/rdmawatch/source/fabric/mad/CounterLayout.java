package io.rdmawatch.source.fabric.mad;

import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.PortCounters;
import java.util.EnumSet;
import java.util.function.ToLongFunction;

/** A run of counters that one attribute carries and that a device offers, or lacks, as a whole. */
@SuppressWarnings("ImmutableEnumChecker") // The arrays are private and never written again.
public enum CounterLayout {
    NARROW_ERRORS(Attribute.PORT_COUNTERS, Field.SYMBOL_ERRORS, Field.EXCESSIVE_BUFFER_OVERRUNS),
    NARROW_QP1_DROPS(Attribute.PORT_COUNTERS, Field.QP1_DROPPED, Field.QP1_DROPPED),
    NARROW_VL15_DROPS(Attribute.PORT_COUNTERS, Field.VL15_DROPPED, Field.VL15_DROPPED),
    NARROW_TRAFFIC(Attribute.PORT_COUNTERS, Field.TRANSMIT_DATA, Field.RECEIVE_PACKETS),
    NARROW_WAIT(Attribute.PORT_COUNTERS, Field.TRANSMIT_WAIT, Field.TRANSMIT_WAIT),
    WIDE_TRAFFIC(Attribute.PORT_COUNTERS_EXTENDED, Field.WIDE_TRANSMIT_DATA, Field.WIDE_RECEIVE_PACKETS),
    WIDE_CASTS(
            Attribute.PORT_COUNTERS_EXTENDED,
            Field.WIDE_UNICAST_TRANSMIT_PACKETS,
            Field.WIDE_MULTICAST_RECEIVE_PACKETS),
    WIDE_ERRORS(Attribute.PORT_COUNTERS_EXTENDED, Field.WIDE_SYMBOL_ERRORS, Field.WIDE_QP1_DROPPED),
    ERROR_DETAILS(Attribute.RECEIVE_ERROR_DETAILS, Field.LOCAL_PHYSICAL_ERRORS, Field.LOOPING_ERRORS),
    FEC_BLOCKS(Attribute.EXTENDED_SPEEDS_COUNTERS, Field.FEC_CORRECTED_BLOCKS, Field.FEC_UNCORRECTABLE_BLOCKS);

    public final Attribute attribute;
    private final Field[] fields;
    private final FabricCounter[] counters;

    /** Each field from the first to the last holds the counter of the same name. */
    CounterLayout(Attribute attribute, Field first, Field last) {
        this.attribute = attribute;
        this.fields = EnumSet.range(first, last).toArray(new Field[0]);
        this.counters = new FabricCounter[fields.length];
        for (int i = 0; i < fields.length; i++) {
            counters[i] = FabricCounter.valueOf(fields[i].name().replace("WIDE_", ""));
        }
    }

    public void decode(byte[] datagram, PortCounters.Builder into, int row) {
        for (int i = 0; i < fields.length; i++) {
            into.set(row, counters[i], fields[i].get(datagram), fields[i].bits);
        }
    }

    /** Fills a reply as a port does: a count too large for its field sticks at the ceiling. */
    public void encode(byte[] datagram, ToLongFunction<FabricCounter> counts) {
        for (int i = 0; i < fields.length; i++) {
            long count = counts.applyAsLong(counters[i]);
            fields[i].set(datagram, Long.compareUnsigned(count, fields[i].largest()) > 0 ? fields[i].largest() : count);
        }
    }
}
