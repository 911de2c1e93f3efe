package io.rdmawatch.source.fabric.mad;

import java.util.ArrayList;
import java.util.List;

/** Which counters a device keeps, from its ClassPortInfo. A field that it does not keep reads 0, and must not be published. */
public record CounterCapabilities(int mask, int mask2) {
    public static final int WIDE_COUNTERS = 0x0200;
    public static final int WIDE_COUNTERS_WITHOUT_CASTS = 0x0400;
    public static final int TRANSMIT_WAIT = 0x1000;
    public static final int FEC_COUNTERS = 0x4000;
    public static final int QP1_DROPS = 0x8000;

    /** In the second mask. */
    public static final int WIDE_ERRORS = 0x0002;

    /** What every device has. */
    public static final CounterCapabilities MANDATORY = new CounterCapabilities(0, 0);

    public static CounterCapabilities decode(byte[] classPortInfo) {
        return new CounterCapabilities(
                Field.CLASS_CAPABILITIES.getInt(classPortInfo), Field.CLASS_CAPABILITIES_2.getInt(classPortInfo));
    }

    /** Where to read each base counter: the widest field that the device keeps, and no counter twice. */
    public List<CounterLayout> baseLayouts() {
        var layouts = new ArrayList<CounterLayout>();
        boolean wide = has(WIDE_COUNTERS | WIDE_COUNTERS_WITHOUT_CASTS);
        layouts.add(wide ? CounterLayout.WIDE_TRAFFIC : CounterLayout.NARROW_TRAFFIC);
        if (has(WIDE_COUNTERS)) {
            layouts.add(CounterLayout.WIDE_CASTS);
        }
        if (wide && (mask2 & WIDE_ERRORS) != 0) {
            layouts.add(CounterLayout.WIDE_ERRORS);
            return layouts;
        }
        layouts.add(CounterLayout.NARROW_ERRORS);
        layouts.add(CounterLayout.NARROW_VL15_DROPS);
        if (has(TRANSMIT_WAIT)) {
            layouts.add(CounterLayout.NARROW_WAIT);
        }
        if (has(QP1_DROPS)) {
            layouts.add(CounterLayout.NARROW_QP1_DROPS);
        }
        return layouts;
    }

    public boolean has(int bits) {
        return (mask & bits) != 0;
    }
}
