package io.rdmawatch.model.cable;

import java.util.Locale;

/** What a module measures. Values are in base units: degrees Celsius, volts, watts and amperes. */
public enum Quantity {
    TEMPERATURE("temperature"),
    VOLTAGE("supply voltage"),
    RECEIVE_POWER("receive power"),
    TRANSMIT_POWER("transmit power"),
    BIAS("bias current");

    /** How a dark lane is shown. It is also the smallest step of a module's own reading. */
    private static final double MIN_WATTS = 1e-7;

    public final String noun;

    Quantity(String noun) {
        this.noun = noun;
    }

    public static double dbm(double watts) {
        return 10 * Math.log10(Math.max(watts, MIN_WATTS) * 1e3);
    }

    public static double watts(double dbm) {
        return Math.pow(10, dbm / 10) / 1e3;
    }

    /** Whether each lane has a value. The module as a whole has one of the others. */
    public boolean isByLane() {
        return this != TEMPERATURE && this != VOLTAGE;
    }

    /** In the unit that operators use, such as {@code -2.4 dBm}. */
    public String format(double value) {
        return switch (this) {
            case TEMPERATURE -> String.format(Locale.ROOT, "%.1f C", value);
            case VOLTAGE -> String.format(Locale.ROOT, "%.2f V", value);
            case RECEIVE_POWER, TRANSMIT_POWER -> String.format(Locale.ROOT, "%.1f dBm", dbm(value));
            case BIAS -> String.format(Locale.ROOT, "%.1f mA", value * 1e3);
        };
    }
}
