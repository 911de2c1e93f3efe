package io.rdmawatch.model.cabling;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One cable that a finding is about, as a line of the installer's list.
 *
 * @param end the end that can stay where it is
 * @param expected where its other end belongs, by the plan or by its peers
 * @param found where its other end is
 * @param label what the plan has written on the cable
 * @param planRow the plan's file and row
 */
public record CableTask(
        Termination end, Optional<Termination> expected, Optional<Termination> found, String label, String planRow) {
    /** For a list under a finding. */
    @Override
    public String toString() {
        String source = Stream.of(label.isEmpty() ? "" : "cable " + label, planRow)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return end
                + found.map(far -> " goes to " + far).orElse("")
                + expected.map(far -> (found.isEmpty() ? "" : ", and") + " should go to " + far)
                        .orElse("")
                + (source.isEmpty() ? "" : " [" + source + "]");
    }
}
