package io.rdmawatch.sim.fabric;

import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A simulated module of eight lanes, of which a port uses four. Its fields are the knobs, in the units of the registers. */
public final class SimModule {
    public static final int LANES = 8;

    public String vendor = "SIMULATED";
    public String partNumber;
    public String serialNumber;
    public String revision = "A4";
    public int firmware = 46 << 24 | 140 << 16 | 10;

    /** An OSFP with 850 nm lasers, whose fibre is a part of its own. */
    public int cableType = 2;

    public int technology;
    public int form = 8;
    public int length;
    public int monitors = 0x1F;
    public int biasScale;
    public double celsius;
    public int voltage;
    public final int[] receiveMicrowatts = new int[LANES];
    public final int[] transmitMicrowatts = new int[LANES];
    public final int[] bias = new int[LANES];

    /** The high and the low alarm limit of temperature, voltage, receive power, transmit power and bias. */
    public final int[] limits = {80 * 256, -10 * 256, 35_000, 31_000, 3162, 145, 3162, 219, 6000, 2500};

    /** The same seed gives the same module. */
    public SimModule(String partNumber, long seed) {
        var random = new SplittableRandom(seed);
        this.partNumber = partNumber;
        serialNumber =
                "SIM" + Long.toString(random.nextLong(1L << 47, 1L << 51), 36).toUpperCase(Locale.ROOT);
        celsius = random.nextInt(42 * 4, 60 * 4) / 4.0;
        voltage = random.nextInt(32_400, 33_400);
        int light = random.nextInt(800, 1400);
        for (int lane = 0; lane < LANES; lane++) {
            receiveMicrowatts[lane] = light + random.nextInt(120);
            transmitMicrowatts[lane] = random.nextInt(1300, 1600);
            bias[lane] = random.nextInt(4000, 4400);
        }
    }

    /** Makes it one plug of a passive copper cable of 1.5 m, which measures nothing. */
    public SimModule asCopper(String serial) {
        partNumber = "SIM-DAC-1M5";
        serialNumber = serial;
        cableType = 3;
        technology = 0x0A;
        length = 15;
        monitors = 0;
        firmware = 0;
        celsius = 0;
        voltage = 0;
        Stream.of(receiveMicrowatts, transmitMicrowatts, bias, limits).forEach(values -> Arrays.fill(values, 0));
        return this;
    }
}
