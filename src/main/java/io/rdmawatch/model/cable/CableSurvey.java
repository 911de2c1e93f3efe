package io.rdmawatch.model.cable;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the fabric's devices last said of their ports, through their access registers.
 *
 * @param devices by GUID
 * @param lastRound the latest in which all of them were due
 */
public record CableSurvey(Map<Long, Device> devices, Round lastRound) implements CableInventory.Provider {
    public static final String SOURCE = "cables";

    public enum Access {
        READ,
        /** Only NVIDIA's devices have these registers, so no other is asked. */
        OTHER_VENDOR,
        UNSUPPORTED,
        UNRESPONSIVE
    }

    /**
     * How asking one device went.
     *
     * @param problem why it, or one of its registers, was not read; or empty text
     * @param ports by number; none unless it was read
     */
    public record Device(
            Access access,
            String problem,
            CableEnd.@Nullable DeviceFirmware firmware,
            Map<Integer, PortReading> ports) {
        public Device {
            ports = Map.copyOf(ports);
        }

        public static Device unread(Access access, String problem) {
            return new Device(access, problem, null, Map.of());
        }
    }

    public record Round(Instant startedAt, Duration took, long madsSent) {}

    public CableSurvey {
        devices = Map.copyOf(devices);
    }

    public Optional<PortReading> port(PortId id) {
        Device device = devices.get(id.guid());
        return device == null ? Optional.empty() : Optional.ofNullable(device.ports.get(id.port()));
    }

    public long count(Access access) {
        return devices.values().stream()
                .filter(device -> device.access == access)
                .count();
    }

    /** Why no device at all was read, or empty text. */
    public String unsupported() {
        return count(Access.READ) > 0
                ? ""
                : count(Access.UNRESPONSIVE) > 0
                        ? "access registers are not supported on this fabric, or need a VS_Key: no device responds to them, so no cable is read"
                        : "access registers are not supported by any device of this fabric, so no cable is read";
    }

    /** Each link of the report that has a cable, and each module in a port without a link. */
    @Override
    public CableInventory cables(Observation now) {
        if (!unsupported().isEmpty()) {
            return new CableInventory(List.of(), List.of(Wording.sentence(unsupported())));
        }
        CableHistory history = now.part(CableHistory.class).orElse(CableHistory.EMPTY);
        var cables = new ArrayList<InstalledCable>();
        var linked = new HashSet<PortId>();
        for (Link link : now.part(LinkReport.class).map(LinkReport::links).orElse(List.of())) {
            link.sides().forEach(side -> linked.add(side.end().id()));
            if (!link.cable().isInternal()) {
                cables.add(InstalledCable.of(
                        List.of(end(link.a().end(), history), end(link.b().end(), history)),
                        link.state().wireName(),
                        Optional.ofNullable(link.rate()).map(LinkRate::toString),
                        link.findings()));
            }
        }
        Topology topology =
                now.part(FabricSnapshot.class).map(FabricSnapshot::topology).orElse(Topology.EMPTY);
        for (int row = 0; row < topology.rows(); row++) {
            PortId id = topology.idAt(row);
            if (!topology.portAt(row).isLinked()
                    && !linked.contains(id)
                    && port(id).map(PortReading::module).isPresent()) {
                cables.add(InstalledCable.of(
                        List.of(end(topology.end(topology.deviceAt(row), id.port()), history)),
                        Link.State.DOWN.wireName(),
                        Optional.empty(),
                        List.of()));
            }
        }
        return new CableInventory(cables, notes());
    }

    public CableEnd end(LinkEnd end, CableHistory history) {
        Optional<Device> device = Optional.ofNullable(devices.get(end.guid()));
        Optional<PortReading> reading = port(end.id());
        return new CableEnd(
                CablePort.of(end),
                reading.map(PortReading::module),
                reading.map(PortReading::moduleReadAt),
                reading.flatMap(PortReading::signal),
                reading.map(PortReading::lastLinkDown),
                device.map(Device::firmware),
                history.around(end.id()),
                reading.map(port -> port.unplugged() ? "no module is plugged in" : port.problem())
                        .filter(problem -> !problem.isEmpty())
                        .or(() -> device.map(Device::problem)
                                .filter(problem -> !problem.isEmpty())
                                .map(problem -> "the device " + problem))
                        .or(() -> Optional.of("the port has not been read").filter(_ -> reading.isEmpty())));
    }

    private List<String> notes() {
        var counts = new TreeMap<String, Integer>();
        for (Device device : devices.values()) {
            if (!device.problem.isEmpty()) {
                counts.merge(device.problem, 1, Integer::sum);
            }
        }
        var notes = new ArrayList<String>();
        counts.forEach((problem, count) ->
                notes.add(Wording.count(count, "device") + (count == 1 ? " " : ": each ") + problem + "."));
        long dropped = devices.values().stream()
                .flatMap(device -> device.ports.values().stream())
                .filter(port -> !port.problem().isEmpty())
                .count();
        if (dropped > 0) {
            notes.add("The registers of " + Wording.count(dropped, "port")
                    + " could not be matched with PortInfo, and were dropped.");
        }
        return notes;
    }
}
