package io.rdmawatch.model.fabric;

/** The speed of one lane, slowest first. */
public enum LinkSpeed {
    SDR(2.5, 2),
    DDR(5, 4),
    QDR(10, 8),
    FDR10(10.3125, 10),
    FDR(14.0625, 14.0625 * 64 / 66),
    EDR(25.78125, 25),
    HDR(53.125, 50),
    NDR(106.25, 100),
    XDR(212.5, 200);

    /** Gb/s on the wire. */
    public final double signalGbps;

    /** Gb/s left for data after line coding and error correction. */
    public final double dataGbps;

    LinkSpeed(double signalGbps, double dataGbps) {
        this.signalGbps = signalGbps;
        this.dataGbps = dataGbps;
    }
}
