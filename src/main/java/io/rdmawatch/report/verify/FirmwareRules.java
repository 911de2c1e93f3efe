package io.rdmawatch.report.verify;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Majority;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import java.util.List;

/** Devices whose firmware differs from that of most devices with their PSID, whether it is older or newer. */
final class FirmwareRules {
    private record Firmware(LinkEnd device, String psid, String version) {}

    private FirmwareRules() {}

    static void check(Observation now, Wiring wiring, Faults faults) {
        Topology topology = wiring.topology();
        List<Firmware> known = now.part(HardwareSurvey.class).stream()
                .flatMap(survey -> survey.switches().stream())
                .flatMap(entry -> topology.device(entry.guid()).stream()
                        .map(device -> new Firmware(
                                topology.end(device, 0),
                                entry.hardware().identity().psid(),
                                entry.hardware().identity().firmware())))
                .filter(each -> !each.psid.isEmpty() && !each.version.isEmpty())
                .toList();
        Majority.groupBy(known, Firmware::psid)
                .values()
                .forEach(alike -> Majority.clear(alike, Firmware::version)
                        .ifPresent(usual -> Majority.groupBy(alike, Firmware::version)
                                .forEach((version, odd) -> {
                                    if (!version.equals(usual)) {
                                        add(odd, usual, faults);
                                    }
                                })));
        long unknown = topology.devices().stream()
                        .filter(device -> !topology.end(device, 0).isAggregationNode())
                        .count()
                - known.size();
        if (unknown > 0) {
            faults.cannotCheck(
                    known.isEmpty()
                            ? "Firmware, since it was not read."
                            : "The firmware of " + Wording.count(unknown, "device") + ", since it was not read.");
        }
    }

    private static void add(List<Firmware> odd, String usual, Faults faults) {
        String names = Faults.names(
                odd.stream().map(each -> faults.describe(each.device).name()).toList());
        faults.add(Fault.of(
                        FindingKind.FIRMWARE_MISMATCH,
                        Health.DEGRADED,
                        names,
                        names + (odd.size() == 1 ? " has" : " have") + " firmware " + odd.getFirst().version
                                + ", while most devices with the PSID " + odd.getFirst().psid + " have " + usual + ".",
                        odd.stream().map(each -> each.device.host()).toList(),
                        List.of())
                .withAction("Install one firmware version on all like devices, then reset them."));
    }
}
