package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Neighbourhoods;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkRate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks one sweep's cabling. A plan is the authority on where cables go, so with one, peers vote only on rates and firmware.
 *
 * @param rate that which every cable should have
 */
public record Verifier(Optional<Plan> plan, Optional<LinkRate> rate) {
    /**
     * Applies every rule.
     *
     * @param now has a {@link FabricSnapshot}, of whose topology {@code wiring} is
     * @throws OperatorException if the plan cannot be compared with this fabric
     */
    public CablingReport verify(Observation now, Wiring wiring) {
        FabricSnapshot sweep = now.part(FabricSnapshot.class).orElseThrow();
        if (wiring.links().isEmpty()) {
            throw new OperatorException(
                    "the fabric has no link to check", "check the cable of the port that it was discovered from");
        }
        var faults = new Faults();
        var kinds = new HostKinds(wiring.hosts());
        Optional<CablingReport.Planned> planned = plan.map(known -> new PlanRules(wiring, known, faults).check());
        if (planned.isEmpty()) {
            checkHosts(wiring, kinds, faults);
            new TreeRules(wiring, kinds, faults).check();
        }
        Coverage.check(sweep.discovery(), faults);
        new RateRules(wiring, kinds, faults).check(rate);
        ErrorCounts.check(sweep, wiring.links(), faults);
        FirmwareRules.check(now, wiring, faults);
        if (planned.isEmpty()) {
            faults.cannotCheck(
                    "What all peers have in common, and hosts or spines that are wholly absent. That takes --plan.");
        }
        return faults.toReport(sweep.takenAt(), sizeOf(wiring), planned);
    }

    private static void checkHosts(Wiring wiring, HostKinds kinds, Faults faults) {
        Set<String> cloned = NameRules.check(wiring, faults);
        var unchecked = new ArrayList<String>();
        List<Host> hosts = wiring.hosts().stream()
                .filter(host -> !cloned.contains(host.name()))
                .toList();
        for (List<Host> alike :
                Majority.groupBy(hosts, host -> kinds.of(host.name())).values()) {
            List<RailGroup> groups = Neighbourhoods.of(alike, Host::leaves).stream()
                    .map(RailGroup::of)
                    .toList();
            new RailRules(groups, faults).check().forEach(host -> unchecked.add(host.name()));
            new MissingRails(wiring, groups, faults).check();
        }
        if (!unchecked.isEmpty()) {
            faults.cannotCheck("The rails of " + Faults.names(unchecked)
                    + ", for want of a clear majority of like hosts on the same leaves.");
        }
    }

    private static CablingReport.Size sizeOf(Wiring wiring) {
        return new CablingReport.Size(
                wiring.cables().size(),
                wiring.hosts().size(),
                Majority.commonest(wiring.hosts(), host -> host.cables().size())
                        .map(Map.Entry::getKey)
                        .orElse(0),
                wiring.switches().size(),
                wiring.levels());
    }
}
