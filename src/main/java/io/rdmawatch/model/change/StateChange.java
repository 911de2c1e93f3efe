package io.rdmawatch.model.change;

/**
 * A change of anything but a counter.
 *
 * @param what such as {@code device}, {@code link} or {@code firmware}
 * @param before empty if there was nothing
 */
public record StateChange(Place place, Kind kind, String what, String before, String after) {
    public enum Kind {
        VANISHED,
        APPEARED,
        MOVED,
        CHANGED
    }

    public static StateChange vanished(Place place, String what, String before) {
        return new StateChange(place, Kind.VANISHED, what, before, "");
    }

    public static StateChange appeared(Place place, String what, String after) {
        return new StateChange(place, Kind.APPEARED, what, "", after);
    }
}
