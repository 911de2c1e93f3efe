package io.rdmawatch.output.prometheus;

import java.util.regex.Pattern;

/** How much of the fabric becomes series. On a large one, Prometheus is the limit and not the sweep. */
public enum Profile {
    FULL,
    /** Traffic, wait, state and summed link errors of each port. The findings, this host and the switches' hardware are the same. */
    COMPACT;

    /** The families for each port or adapter that come from elsewhere than {@link FabricMetrics}. */
    private static final Pattern DETAIL = Pattern.compile(
            "infiniband_hca_collect_.*|infiniband_switch_collect_duration_seconds|rdmawatch_cable_(.*_bit_error_ratio|min_receive_power_watts|temperature_celsius)");

    /** A writer that takes only this profile's families. */
    public MetricWriter narrow(MetricWriter out) {
        return this == FULL ? out : new WithoutDetail(out);
    }

    private static final class WithoutDetail implements MetricWriter {
        private final MetricWriter out;
        private boolean kept;

        WithoutDetail(MetricWriter out) {
            this.out = out;
        }

        @Override
        public void begin(Family family) {
            kept = !DETAIL.matcher(family.name()).matches();
            if (kept) {
                out.begin(family);
            }
        }

        @Override
        public void count(Labels labels, long unsigned, int scale) {
            if (kept) {
                out.count(labels, unsigned, scale);
            }
        }

        @Override
        public void value(Labels labels, double value) {
            if (kept) {
                out.value(labels, value);
            }
        }
    }
}
