package io.rdmawatch.model.cable;

import io.rdmawatch.model.Observation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Installed cables, the least margin first.
 *
 * @param notes what could not be read, in sentences
 */
public record CableInventory(List<InstalledCable> cables, List<String> notes) {
    /** A part of an observation that knows of cables. */
    public interface Provider {
        /** The observation that it is a part of has the findings and the names that go with them. */
        CableInventory cables(Observation now);
    }

    public CableInventory {
        cables = cables.stream().sorted(InstalledCable.LEAST_MARGIN_FIRST).toList();
        notes = List.copyOf(notes);
    }

    /** Empty if no part of the observation knows of cables. */
    public static Optional<CableInventory> in(Observation now) {
        return now.parts().values().stream()
                .filter(Provider.class::isInstance)
                .sorted(Comparator.comparing(part -> part.getClass().getName()))
                .map(part -> ((Provider) part).cables(now))
                .reduce((one, other) -> new CableInventory(
                        Stream.concat(one.cables.stream(), other.cables.stream())
                                .toList(),
                        Stream.concat(one.notes.stream(), other.notes.stream()).toList()));
    }
}
