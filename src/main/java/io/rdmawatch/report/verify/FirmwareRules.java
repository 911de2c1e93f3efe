package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.CableEnd.DeviceFirmware;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Devices whose firmware differs from that of most devices with their PSID, whether it is older or newer. */
final class FirmwareRules {
    private record Firmware(LinkEnd device, String psid, String version) {}

    private FirmwareRules() {}

    static void check(Observation now, Wiring wiring, Faults faults) {
        Topology topology = wiring.topology();
        List<Firmware> known = readIn(now).entrySet().stream()
                .flatMap(read -> topology.device(read.getKey()).stream()
                        .map(device -> new Firmware(
                                topology.end(device, 0),
                                read.getValue().psid(),
                                read.getValue().version())))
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
            faults.cannotCheck((known.isEmpty() ? "Firmware" : "The firmware of " + Wording.count(unknown, "device"))
                    + ", since it was not read."
                    + (now.part(CableSurvey.class).isEmpty()
                            ? " --collector.cables reads it from a live fabric."
                            : ""));
        }
    }

    /** By GUID. */
    private static Map<Long, DeviceFirmware> readIn(Observation now) {
        var read = new TreeMap<Long, DeviceFirmware>();
        BiConsumer<Long, DeviceFirmware> keep = (guid, firmware) -> {
            if (!firmware.psid().isEmpty() && !firmware.version().isEmpty()) {
                read.put(guid, firmware);
            }
        };
        now.part(HardwareSurvey.class)
                .ifPresent(survey -> survey.switches().forEach(entry -> {
                    SwitchHardware.Identity identity = entry.hardware().identity();
                    keep.accept(entry.guid(), new DeviceFirmware(identity.firmware(), identity.psid()));
                }));
        now.part(CableSurvey.class)
                .ifPresent(survey -> survey.devices()
                        .forEach((guid, device) -> Optional.ofNullable(device.firmware())
                                .ifPresent(firmware -> keep.accept(guid, firmware))));
        return read;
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
