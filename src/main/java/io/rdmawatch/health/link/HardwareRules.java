package io.rdmawatch.health.link;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.OpenFinding;
import io.rdmawatch.model.finding.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Failed power supplies and fans. The switch still forwards, so they drain nothing. */
final class HardwareRules {
    /** {@code fault} is the sentence for a status of ERROR. A stored finding is matched by it, so its words must stay. */
    private record Check(FindingKind kind, String status, String fault) {}

    private HardwareRules() {}

    /**
     * A fault ends when the switch says that the part is well. It stays while the switch was not asked yet, does not respond, or says nothing
     * of that part, as of a dead power supply that looks like an empty bay after a restart.
     */
    static List<Finding> findings(Observation now, Topology topology, List<OpenFinding> open) {
        var checks = new LinkedHashMap<Long, List<Check>>();
        now.part(HardwareSurvey.class)
                .ifPresent(survey ->
                        survey.switches().forEach(entry -> checks.put(entry.guid(), checksOf(entry.hardware()))));
        for (OpenFinding was : now.hasSource(HardwareSurvey.SOURCE) ? open : List.<OpenFinding>of()) {
            if (was.kind().isAnyOf(FindingKind.SUPPLY_FAILED, FindingKind.FAN_FAILED)) {
                List<Check> known = checks.computeIfAbsent(Guid.parse(was.subject()), _ -> new ArrayList<>());
                Stream.of(was.text().split("(?<=\\.) "))
                        .filter(fault -> known.stream().noneMatch(check -> check.fault.equals(fault)))
                        .forEach(fault -> known.add(new Check(was.kind(), SwitchHardware.ERROR, fault)));
            }
        }
        var findings = new ArrayList<Finding>();
        // A survey may be older than the topology, and a switch that has gone since has a finding of its own.
        checks.forEach((guid, all) -> topology.device(guid)
                .ifPresent(device -> Majority.groupBy(
                                all.stream()
                                        .filter(check -> check.status.equals(SwitchHardware.ERROR))
                                        .toList(),
                                Check::kind)
                        .forEach((kind, failed) -> findings.add(Finding.of(
                                kind,
                                new Subject.Device(topology.end(device, 0), List.of()),
                                Health.DEGRADED,
                                failed.stream().map(Check::fault).collect(Collectors.joining(" ")))))));
        return findings;
    }

    /** Without those whose status is missing or cut short. */
    private static List<Check> checksOf(SwitchHardware hardware) {
        var checks = new ArrayList<Check>();
        checks.add(new Check(FindingKind.FAN_FAILED, hardware.fanStatus(), "A fan of the chassis has failed."));
        for (SwitchHardware.PowerSupply each : hardware.powerSupplies()) {
            // One that has failed gives no power either, which is no second fault.
            String output = each.status().equals(SwitchHardware.ERROR) ? SwitchHardware.OK : each.dcStatus();
            checks.add(new Check(
                    FindingKind.SUPPLY_FAILED, each.status(), "Power supply " + each.number() + " has failed."));
            checks.add(
                    new Check(FindingKind.SUPPLY_FAILED, output, "Power supply " + each.number() + " gives no power."));
            checks.add(new Check(
                    FindingKind.FAN_FAILED,
                    each.fanStatus(),
                    "The fan of power supply " + each.number() + " has failed."));
        }
        checks.removeIf(check -> !check.status.equals(SwitchHardware.OK) && !check.status.equals(SwitchHardware.ERROR));
        return checks;
    }
}
