package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Names that are missing, or that two devices claim. */
final class NameRules {
    /** How unmanaged switches describe themselves. */
    private static final Pattern FACTORY_NAME = Pattern.compile(
            "|.*(?:Mellanox|NVIDIA) Technologies.*|(?:Infiniscale|SwitchX|Switch-?IB|Quantum)\\b.*",
            Pattern.CASE_INSENSITIVE);

    private NameRules() {}

    static boolean isFactoryName(String name) {
        return FACTORY_NAME.matcher(name).matches();
    }

    static boolean isUnnamed(LinkEnd end) {
        return end.isHostAdapter() && !Wiring.isNamed(end);
    }

    /** Gives the hosts whose name is claimed twice, of which nothing else can be told. */
    static Set<String> check(Wiring wiring, Faults faults) {
        checkUnnamedAdapters(wiring, faults);
        checkSwitches(wiring, faults);
        Set<String> twice = wiring.topology().namesClaimedTwice();
        var hosts = new HashSet<String>();
        for (Wiring.Host host : wiring.hosts()) {
            List<Cable> cables = host.cables().stream()
                    .filter(cable -> twice.contains(cable.a().name()))
                    .toList();
            if (!cables.isEmpty()) {
                hosts.add(host.name());
                faults.add(Fault.of(
                        FindingKind.DUPLICATE_NAME,
                        Health.DEGRADED,
                        host.name(),
                        "More than one adapter is called "
                                + Wording.list(cables.stream()
                                        .map(cable -> "'" + cable.a().name() + "'")
                                        .distinct()
                                        .toList())
                                + ", so two hosts may have this name. Its rails were not checked.",
                        List.of(host.name()),
                        faults.tasks(cables)));
            }
        }
        return hosts;
    }

    private static void checkUnnamedAdapters(Wiring wiring, Faults faults) {
        List<Cable> all = wiring.links().stream()
                .filter(cable -> cable.a().isHostAdapter())
                .toList();
        List<Cable> unnamed = all.stream().filter(cable -> isUnnamed(cable.a())).toList();
        if (unnamed.isEmpty()) {
            return;
        }
        if (Majority.isClear(all.size() - unnamed.size(), all.size())) {
            faults.add(Fault.of(
                    FindingKind.UNNAMED,
                    Health.DEGRADED,
                    "adapters without a name",
                    Wording.count(unnamed.size()) + " of " + Wording.count(all.size(), "adapter")
                            + (unnamed.size() == 1 ? " has" : " have") + " no host's name, but one such as '"
                            + unnamed.getFirst().a().name() + "'. Their rails were not checked.",
                    Faults.hostsOf(unnamed),
                    faults.tasks(unnamed)));
        } else {
            faults.cannotCheck("The rails of " + Wording.count(unnamed.size(), "adapter") + " without a host's name. "
                    + FindingKind.UNNAMED.action());
        }
    }

    private static void checkSwitches(Wiring wiring, Faults faults) {
        var unnamed = new ArrayList<String>();
        Majority.groupBy(wiring.switches().stream().map(Wiring.Switch::end).toList(), LinkEnd::name)
                .forEach((name, ends) -> {
                    List<String> guids =
                            ends.stream().map(end -> Guid.text(end.guid())).toList();
                    if (isFactoryName(name)) {
                        unnamed.addAll(guids);
                    } else if (ends.stream().map(Faults::boxOf).distinct().count() > 1) {
                        faults.add(Fault.of(
                                        FindingKind.DUPLICATE_NAME,
                                        Health.DEGRADED,
                                        name,
                                        "The switches " + Wording.list(guids) + " are all called '" + name + "'.",
                                        List.of(),
                                        List.of())
                                .withAction("Give each its own name, on the switch or in the node name map."));
                    }
                });
        int all = wiring.switches().size();
        if (!unnamed.isEmpty() && Majority.isClear(all - unnamed.size(), all)) {
            faults.add(Fault.of(
                            FindingKind.UNNAMED,
                            Health.DEGRADED,
                            "switches without a name",
                            "While the others have names, these switches have only their factory's description: "
                                    + Wording.list(unnamed) + ".",
                            List.of(),
                            List.of())
                    .withAction("Add them to the node name map."));
        }
    }
}
