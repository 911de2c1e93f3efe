package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.fabric.DeviceReading;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.NodeKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * How one of infiniband_exporter's collectors fared.
 *
 * @param errors failures in this collection, timeouts among them
 */
public record CollectorRun(
        String collector, Instant endedAt, Duration took, int errors, int timeouts, List<Device> devices) {
    /** One device's part in it; {@code suffix} follows the collector's name in the label. */
    public record Device(NodeKind kind, long guid, String suffix, Attempt attempt) {}

    public CollectorRun {
        devices = List.copyOf(devices);
    }

    public static CollectorRun ofDevices(String collector, Instant endedAt, Duration took, List<Device> devices) {
        int errors = (int)
                devices.stream().filter(device -> !device.attempt().isOk()).count();
        int timeouts = (int)
                devices.stream().filter(device -> device.attempt().isTimedOut()).count();
        return new CollectorRun(collector, endedAt, took, errors, timeouts, devices);
    }

    /** Discovery and, unless that failed, a run for each kind of device in scope. */
    public static List<CollectorRun> in(FabricSnapshot snapshot) {
        Discovery discovery = snapshot.discovery();
        var runs = new ArrayList<CollectorRun>();
        runs.add(new CollectorRun(
                "ibnetdiscover",
                discovery.at().plus(discovery.took()),
                discovery.took(),
                discovery.errors(),
                discovery.timeouts(),
                List.of()));
        for (DeviceFamilies families : DeviceFamilies.values()) {
            if (!discovery.isFailure() && snapshot.scope().groups().containsKey(families.kind)) {
                runs.add(ofDevices(
                        families.word,
                        snapshot.takenAt().plus(snapshot.took()),
                        snapshot.took(),
                        devicesIn(snapshot, families.kind)));
            }
        }
        return runs;
    }

    private static List<Device> devicesIn(FabricSnapshot snapshot, NodeKind kind) {
        var devices = new ArrayList<Device>();
        for (int i = 0; i < snapshot.readings().size(); i++) {
            FabricDevice device = snapshot.topology().devices().get(i);
            if (device.kind() != kind || !snapshot.scope().exports(device)) {
                continue;
            }
            DeviceReading reading = snapshot.readings().get(i);
            if (reading.base() != null) {
                devices.add(new Device(kind, device.guid(), "", reading.base()));
            }
            if (reading.errorDetails() != null) {
                devices.add(new Device(kind, device.guid(), "-rcv-err", reading.errorDetails()));
            }
        }
        return devices;
    }
}
