package io.rdmawatch.model.host;

/** An adapter's PCIe link, in lanes and gigatransfers a second. A value that the kernel does not give is 0. */
public record PcieLink(int width, int maxWidth, double speed, double maxSpeed) {
    public static final PcieLink UNKNOWN = new PcieLink(0, 0, 0, 0);
}
