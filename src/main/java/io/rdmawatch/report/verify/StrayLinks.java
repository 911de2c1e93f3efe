package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Switch;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Links between switches that do not join one level to the next, in a fabric that is a tree otherwise. */
final class StrayLinks {
    private final Wiring wiring;

    /** The cables between each two switches, each from its lower end. */
    private final List<List<Cable>> bundles = new ArrayList<>();

    private final Map<Long, Integer> counts = new HashMap<>();
    private boolean tree = true;

    StrayLinks(Wiring wiring) {
        this.wiring = wiring;
        Majority.groupBy(wiring.switches(), Switch::level).forEach(this::findFrom);
        bundles.sort(Comparator.comparingInt(bundle -> levelOf(bundle.getFirst().a())));
        bundles.forEach(bundle ->
                bundle.getFirst().ends().forEach(end -> counts.merge(end.guid(), bundle.size(), Integer::sum)));
    }

    /** False where many links stay within a level, as in Dragonfly+, a torus or a ring. */
    boolean isTree() {
        return tree;
    }

    int at(long guid) {
        return counts.getOrDefault(guid, 0);
    }

    /** Two uplinks that were plugged into each other leave their spines' cables joined too, and that is one cause. */
    void addTo(Faults faults, Function<Long, Set<Long>> lackedUppers) {
        var left = new LinkedHashMap<Set<Long>, List<Cable>>();
        bundles.forEach(bundle -> left.put(endsOf(bundle), bundle));
        for (List<Cable> bundle : bundles) {
            if (left.remove(endsOf(bundle)) == null) {
                continue;
            }
            Set<Long> lacked = endsOf(bundle).stream()
                    .flatMap(guid -> lackedUppers.apply(guid).stream())
                    .collect(Collectors.toSet());
            List<Cable> above = Objects.requireNonNullElse(left.remove(lacked), List.of());
            Cable first = bundle.getFirst();
            boolean same = levelOf(first.a()) == levelOf(first.b());
            String title = first.a().shortName() + " and " + first.b().shortName();
            String text = first.a().guid() == first.b().guid()
                    ? first.a().shortName() + " is cabled to itself."
                    : title + " are cabled to each other, "
                            + (same ? "though they are on one level" : "past the level between them")
                            + ", which their peers are not.";
            List<String> names = lacked.stream()
                    .flatMap(guid -> wiring.switchOf(guid).stream())
                    .map(Switch::name)
                    .sorted(NameOrder::compare)
                    .toList();
            faults.add(Fault.of(
                    same ? FindingKind.SAME_LEVEL_LINK : FindingKind.SKIPPED_LEVEL,
                    Health.DEGRADED,
                    title,
                    text
                            + (names.isEmpty()
                                    ? ""
                                    : " The cable may have been meant for " + Wording.list(names)
                                            + ", to which an uplink is missing.")
                            + (above.isEmpty() ? "" : " Those are cabled to each other as well.")
                            + " The subnet manager may give up fat-tree routing for it.",
                    List.of(),
                    faults.tasks(Stream.concat(bundle.stream(), above.stream()).toList())));
        }
    }

    private void findFrom(int level, List<Switch> peers) {
        List<Cable> odd = peers.stream()
                .filter(each -> !hangsOnTheCore(each))
                .flatMap(each -> each.trunks().stream())
                .filter(link -> levelOf(link.b()) > level + 1
                        || (levelOf(link.b()) == level
                                && link.a().id().compareTo(link.b().id()) <= 0))
                .toList();
        Collection<List<Cable>> pairs = Majority.groupBy(
                        odd, link -> List.of(link.a().guid(), link.b().guid()))
                .values();
        long involved = odd.stream()
                .flatMap(link -> link.ends().stream())
                .filter(end -> levelOf(end) == level)
                .map(LinkEnd::guid)
                .distinct()
                .count();
        if (peers.size() >= Majority.MIN_PEERS && (pairs.size() == 1 || involved * 2 <= peers.size())) {
            bundles.addAll(pairs);
        } else if (pairs.size() > 1) {
            tree = false;
        }
    }

    /** Leaves for storage are often cabled so by design. */
    boolean hangsOnTheCore(Switch each) {
        long skipping = each.trunks().stream()
                .filter(link -> levelOf(link.b()) > each.level() + 1)
                .count();
        return skipping > 1 && skipping * 2 > each.trunks().size();
    }

    private static Set<Long> endsOf(List<Cable> bundle) {
        return bundle.getFirst().ends().stream().map(LinkEnd::guid).collect(Collectors.toSet());
    }

    private int levelOf(LinkEnd end) {
        return wiring.switchOf(end.guid()).orElseThrow().level();
    }
}
