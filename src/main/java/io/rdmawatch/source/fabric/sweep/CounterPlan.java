package io.rdmawatch.source.fabric.sweep;

import io.rdmawatch.source.fabric.mad.Attribute;
import io.rdmawatch.source.fabric.mad.CounterCapabilities;
import io.rdmawatch.source.fabric.mad.CounterLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** The datagrams that read one port's base counters, and what to take from each reply. */
record CounterPlan(CounterCapabilities capabilities, List<List<CounterLayout>> layoutsByAttribute) {
    static CounterPlan of(CounterCapabilities capabilities) {
        var byAttribute = new LinkedHashMap<Attribute, List<CounterLayout>>();
        for (CounterLayout layout : capabilities.baseLayouts()) {
            byAttribute
                    .computeIfAbsent(layout.attribute, _ -> new ArrayList<>())
                    .add(layout);
        }
        return new CounterPlan(capabilities, List.copyOf(byAttribute.values()));
    }
}
