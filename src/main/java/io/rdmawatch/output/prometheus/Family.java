package io.rdmawatch.output.prometheus;

/** A metric's name, type and help text. */
public record Family(String name, Type type, String help) {
    public enum Type {
        COUNTER,
        GAUGE
    }

    public static Family counter(String name, String help) {
        return new Family(name, Type.COUNTER, help);
    }

    public static Family gauge(String name, String help) {
        return new Family(name, Type.GAUGE, help);
    }
}
