package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.LinkAbilities;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Links that run below the stated rate, the planned one, or that of like links. */
final class RateRules {
    /** {@code why} completes "while". */
    private record Shortfall(LinkRate rate, LinkRate expected, String why) {}

    private record Slow(Cable link, Shortfall shortfall) {}

    private final Wiring wiring;
    private final HostKinds kinds;
    private final Faults faults;

    RateRules(Wiring wiring, HostKinds kinds, Faults faults) {
        this.wiring = wiring;
        this.kinds = kinds;
        this.faults = faults;
    }

    void check(Optional<LinkRate> stated) {
        var slow = new ArrayList<Slow>();
        int unchecked = 0;
        for (List<Cable> alike : Majority.groupBy(wiring.links(), this::classOf).values()) {
            Optional<LinkRate> usual = Majority.clear(alike, link -> Optional.ofNullable(link.bestRate()))
                    .flatMap(rate -> rate);
            for (Cable link : alike) {
                LinkRate rate = link.bestRate();
                Optional<LinkRate> told = stated.filter(_ -> !link.isInternal());
                Optional<LinkRate> planned = faults.rowOf(link).map(Plan.Row::rate);
                LinkRate expected = told.or(() -> planned).or(() -> usual).orElse(null);
                if (rate == null || expected == null) {
                    unchecked++;
                } else if (rate.dataBytesPerSecond() < expected.dataBytesPerSecond()) {
                    String why = told.isPresent()
                            ? "--expect-rate is "
                            : planned.isPresent() ? "the plan has " : "like links run at ";
                    slow.add(new Slow(link, new Shortfall(rate, expected, why + expected)));
                }
            }
        }
        Majority.groupBy(slow, Slow::shortfall)
                .forEach((shortfall, alike) ->
                        addByCause(shortfall, alike.stream().map(Slow::link).toList()));
        if (unchecked > 0) {
            faults.cannotCheck("The rate of " + Wording.count(unchecked, "link")
                    + (stated.isPresent()
                            ? ", since it is not known."
                            : " without a clear majority of like links. State it with --expect-rate."));
        }
    }

    /** Links are alike if they join the same models in the same places. */
    private List<String> classOf(Cable link) {
        return Stream.of(link.a(), link.b())
                .map(end -> end.kind() + " "
                        + wiring.topology()
                                .device(end.guid())
                                .orElseThrow()
                                .details()
                                .deviceId() + " "
                        + wiring.switchOf(end.guid())
                                .map(each -> "level " + each.level())
                                .orElseGet(() ->
                                        Wiring.isNamed(end) ? kinds.of(end.host()) + " " + Wiring.railOf(end) : ""))
                .sorted()
                .toList();
    }

    /** Most of the fabric is one cause, and so are most links of one device. */
    private void addByCause(Shortfall shortfall, List<Cable> links) {
        if (links.size() >= Majority.MIN_PEERS
                && links.size() * 2 >= wiring.links().size()) {
            add("much of the fabric", shortfall, links);
            return;
        }
        var counts = new HashMap<String, Integer>();
        links.forEach(link -> link.ends().forEach(end -> counts.merge(Faults.boxOf(end), 1, Integer::sum)));
        Function<Cable, LinkEnd> busier =
                link -> counts.getOrDefault(Faults.boxOf(link.b()), 0) > counts.getOrDefault(Faults.boxOf(link.a()), 0)
                        ? link.b()
                        : link.a();
        for (List<Cable> ofDevice : Majority.groupBy(links, link -> Faults.boxOf(busier.apply(link)))
                .values()) {
            if (ofDevice.size() >= Majority.MIN_PEERS) {
                add(faults.describe(busier.apply(ofDevice.getFirst())).device(), shortfall, ofDevice);
            } else {
                ofDevice.forEach(link -> add(faults.describe(link.a()).name(), shortfall, List.of(link)));
            }
        }
    }

    private void add(String title, Shortfall shortfall, List<Cable> links) {
        Cable first = links.getFirst();
        FindingKind kind = shortfall.rate.lanes() < shortfall.expected.lanes() ? FindingKind.NARROW : FindingKind.SLOW;
        Optional<LinkEnd> limited = first.ends().stream()
                .filter(end -> isLimited(end, shortfall.expected))
                .findFirst();
        String text = (links.size() == 1
                        ? "The link from " + title + " to "
                                + faults.describe(first.b()).name() + " runs"
                        : Wording.count(links.size(), "link") + " of " + title + " run")
                + " at " + shortfall.rate + ", while " + shortfall.why + "."
                + limited.map(end -> " " + faults.describe(end).name()
                                + " does not have that rate enabled, or does not support it.")
                        .orElse("");
        String action = limited.isPresent()
                ? "Enable the rate on that port (ibportstate, mlxlink or the switch's configuration). The cable may be fine."
                : first.isInternal()
                        ? "This link is inside a director and has no cable. Reseat its modules."
                        : "Check the cable's type and that both ports have the rate enabled. If so, reseat both ends, and replace the cable if that does not help.";
        faults.add(Fault.of(kind, Health.DEGRADED, title, text, Faults.hostsOf(links), faults.tasks(links))
                .withAction(action));
    }

    private boolean isLimited(LinkEnd end, LinkRate expected) {
        int row = wiring.topology().rowOf(end.id());
        LinkAbilities abilities =
                row < 0 ? LinkAbilities.UNKNOWN : wiring.topology().portAt(row).abilities();
        return abilities
                .bestWith(abilities)
                .filter(best -> best.dataBytesPerSecond() < expected.dataBytesPerSecond())
                .isPresent();
    }
}
