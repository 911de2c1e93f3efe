package io.rdmawatch.model.fabric;

public record LinkRate(int lanes, LinkSpeed speed) {
    public double dataBytesPerSecond() {
        return Math.rint(lanes * speed.dataGbps * 1e9 / 8);
    }

    public double signalBytesPerSecond() {
        return lanes * speed.signalGbps * 1e9 / 8;
    }

    /** As the InfiniBand tools print it: {@code 4x NDR}. */
    @Override
    public String toString() {
        return lanes + "x " + speed;
    }
}
