package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.cabling.CablingComparison;
import io.rdmawatch.model.cabling.CablingComparison.Change;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pairs each planned cable that is not there with the cable that was most likely meant to be it. */
final class Mismatches {
    /** A planned cable, and the one found in its place. */
    record Pair(PlannedCable planned, Cable found) {
        boolean joinsSameDevices() {
            return boxesOf(planned).equals(boxesOf(found));
        }
    }

    final List<Pair> pairs = new ArrayList<>();
    final Set<PlannedCable> missing = new LinkedHashSet<>();
    final List<Cable> unplanned = new ArrayList<>();

    Mismatches(List<Change<PlannedCable, Cable>> changes, CablingComparison<PlannedCable, Cable> comparison) {
        changes.forEach(change -> {
            missing.addAll(change.expected());
            unplanned.addAll(change.found());
        });
        pair(found ->
                comparison.atEndsOf(found).stream().filter(planned -> new Pair(planned, found).joinsSameDevices()));
        // Both ends may be in other ports.
        Map<List<String>, List<PlannedCable>> byBoxes = Majority.groupBy(missing, Mismatches::boxesOf);
        pair(found -> byBoxes.getOrDefault(boxesOf(found), List.of()).stream());
        pair(found -> comparison.expectedAt(found.a().id()).stream());
        pair(found -> comparison.expectedAt(found.b().id()).stream());
    }

    private void pair(Function<Cable, Stream<PlannedCable>> candidates) {
        unplanned.removeIf(found -> {
            Optional<PlannedCable> planned =
                    candidates.apply(found).filter(missing::contains).findFirst();
            planned.ifPresent(each -> {
                missing.remove(each);
                pairs.add(new Pair(each, found));
            });
            return planned.isPresent();
        });
    }

    private static List<String> boxesOf(PlannedCable cable) {
        return cable.ends().stream().map(PlannedEnd::box).sorted().toList();
    }

    private static List<String> boxesOf(Cable cable) {
        return cable.ends().stream().map(Faults::boxOf).sorted().toList();
    }
}
