package io.rdmawatch.sim.fabric;

/** A count that increases at a steady rate from some time on. */
record Ramp(double total, double since, double perSecond) {
    static final Ramp NONE = new Ramp(0, 0, 0);

    double at(double now) {
        return total + (now - since) * perSecond;
    }
}
