package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.source.fabric.mad.Attribute;
import io.rdmawatch.source.fabric.mad.CounterCapabilities;
import io.rdmawatch.source.fabric.mad.CounterLayout;
import io.rdmawatch.source.fabric.mad.Field;
import io.rdmawatch.source.fabric.mad.Reply;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/** A device's answers to performance queries. As on real devices, a counter that it does not keep reads 0. */
final class PerformanceAgent {
    private final Map<CounterCapabilities, Set<CounterLayout>> keptLayouts = new HashMap<>();

    /** Fills in the attribute and gives the status. */
    int answer(SimDevice device, Attribute attribute, byte[] datagram) {
        if (attribute == Attribute.CLASS_PORT_INFO) {
            Field.CLASS_CAPABILITIES.set(datagram, device.counters.mask());
            Field.CLASS_CAPABILITIES_2.set(datagram, device.counters.mask2());
            return 0;
        }
        int number = Field.PORT_SELECT.getInt(datagram);
        if (!device.hasPort(number)) {
            return Reply.Refused.BAD_FIELD;
        }
        ToLongFunction<FabricCounter> counts = device.port(number).counts();
        int status = Reply.Refused.UNSUPPORTED;
        for (CounterLayout layout : keptLayouts.computeIfAbsent(device.counters, PerformanceAgent::layoutsKeptWith)) {
            if (layout.attribute == attribute) {
                layout.encode(datagram, counts);
                status = 0;
            }
        }
        return status;
    }

    private static Set<CounterLayout> layoutsKeptWith(CounterCapabilities capabilities) {
        Set<CounterLayout> kept = EnumSet.of(CounterLayout.ERROR_DETAILS);
        kept.addAll(CounterCapabilities.MANDATORY.baseLayouts());
        kept.addAll(capabilities.baseLayouts());
        if (capabilities.has(CounterCapabilities.FEC_COUNTERS)) {
            kept.add(CounterLayout.FEC_BLOCKS);
        }
        return kept;
    }
}
