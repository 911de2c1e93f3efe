package io.rdmawatch.model.change;

/** The bytes that a port moved between two states. */
public record Transfer(Place place, long sent, long received) {
    public double both() {
        return (double) sent + received;
    }
}
