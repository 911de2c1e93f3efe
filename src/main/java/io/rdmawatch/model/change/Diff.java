package io.rdmawatch.model.change;

import java.util.List;
import java.util.Optional;

/** All that {@code diff} found. A part is compared if both sides have it. */
public record Diff(
        DiffSide before, DiffSide after, List<String> notes, Optional<Comparison> host, Optional<Comparison> fabric) {
    public Diff {
        notes = List.copyOf(notes);
    }

    public boolean simulated() {
        return before.content().simulated() || after.content().simulated();
    }
}
