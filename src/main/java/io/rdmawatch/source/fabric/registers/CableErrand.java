package io.rdmawatch.source.fabric.registers;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.NodeKind;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads some ports of one device. Nothing of it counts until the visit has confirmed the device. */
final class CableErrand implements AccessRegisters.Errand {

    /** {@code slowPagesDue} is for modules and histograms. */
    record Plan(FabricSnapshot sweep, boolean slowPagesDue, Instant steadyNow, Interner interner) {}

    private final Visit visit;
    private final KeptReadings kept;
    private final List<Integer> rows;
    private final Plan plan;
    private final Map<Integer, PortErrand.Result> results = new HashMap<>(2);
    private CableEnd.@Nullable DeviceFirmware firmware;
    private boolean numbersInDoubt;

    /** {@code rows} are those of the ports in the sweep. */
    CableErrand(Visit visit, KeptReadings kept, List<Integer> rows, Plan plan) {
        this.visit = visit;
        this.kept = kept;
        this.rows = rows;
        this.plan = plan;
        this.firmware = kept.firmware;
    }

    @Override
    public void ask() {
        // A switch that has restarted may have another port map.
        if (firmware == null || plan.slowPagesDue || visit.device.kind() == NodeKind.SWITCH) {
            DevicePages.readFirmware(visit, read -> firmware = plan.interner.shared(read));
        }
        visit.then(() -> {
            if (visit.memory.localPorts == null) {
                DevicePages.readPortMap(visit);
            }
        });
        rows.forEach(row -> visit.then(() -> askPort(row)));
    }

    @Override
    public void confirmed() {
        var all = new HashMap<>(kept.ports);
        all.putAll(results);
        if (numbersInDoubt) {
            all.replaceAll((_, result) -> dropped(
                    result.reading().link(), "its switch gives no port map, and may have taken another port for it"));
        }
        kept.ports = Map.copyOf(all);
        kept.firmware = firmware;
        results.clear();
    }

    /**
     * By the switch's own port map, as mlxlink does. Without one it is asked by InfiniBand number. Firmware that ignores that would
     * give other ports' data, most of which would agree with PortInfo by chance, so then one disagreement drops the whole switch.
     */
    private void askPort(int row) {
        FabricPort port = plan.sweep.topology().portAt(row);
        PortReading.LinkMark link = plan.interner.shared(PortReading.LinkMark.of(plan.sweep, row));
        Map<Integer, Integer> localPorts = requireNonNull(visit.memory.localPorts);
        boolean byIbPort = localPorts.isEmpty();
        Integer index = byIbPort ? Integer.valueOf(port.number()) : localPorts.get(port.number());
        if (index == null) {
            results.put(port.number(), dropped(link, "it is not in its device's port map"));
            return;
        }
        var errand = new PortErrand(visit, port, link, index, byIbPort, kept.ports.get(port.number()), plan.interner);
        errand.ask(plan.slowPagesDue, plan.sweep.takenAt());
        visit.then(() -> {
            numbersInDoubt |= byIbPort && errand.disagrees();
            results.put(port.number(), errand.result(plan.steadyNow));
        });
    }

    private PortErrand.Result dropped(PortReading.LinkMark link, String why) {
        return PortErrand.Result.dropped(link, why, plan.steadyNow);
    }
}
