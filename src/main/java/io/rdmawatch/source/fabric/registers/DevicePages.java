package io.rdmawatch.source.fabric.registers;

import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What MGIR and PLIB say of a device as a whole. */
final class DevicePages {
    /** Quantum-3's. Every chip has at most two for each InfiniBand port, and one pair more. */
    private static final int MAX_LOCAL_PORT = 148;

    private DevicePages() {}

    /** Reads MGIR, which also tells whether the device has restarted. A switch's version is written as ibswinfo does. */
    static void readFirmware(Visit visit, Consumer<CableEnd.DeviceFirmware> reader) {
        visit.read(Register.FIRMWARE, mad -> {
            visit.memory.noteUptime(RegisterField.UPTIME.get(mad, 0));
            long major = RegisterField.FIRMWARE_VERSION.get(mad, 0);
            String version = String.format(
                    Locale.ROOT,
                    visit.device.kind() == NodeKind.SWITCH ? "%d.%04d.%04d" : "%d.%02d.%04d",
                    major,
                    RegisterField.FIRMWARE_VERSION.get(mad, 1),
                    RegisterField.FIRMWARE_VERSION.get(mad, 2));
            reader.accept(new CableEnd.DeviceFirmware(major == 0 ? "" : version, RegisterField.Text.PSID.get(mad)));
        });
    }

    static int maxLocalPort(FabricDevice device) {
        return Math.min(MAX_LOCAL_PORT, 2 * device.ports().size() + 2);
    }

    /** Asks a switch for the InfiniBand port of each local port. An adapter is asked for local port 1 at each port's own LID. */
    static void readPortMap(Visit visit) {
        if (visit.device.kind() != NodeKind.SWITCH) {
            visit.memory.localPorts = Map.of(1, 1);
            return;
        }
        var locals = new HashMap<Integer, List<Integer>>();
        IntStream.rangeClosed(1, maxLocalPort(visit.device))
                .forEach(local -> visit.read(
                        new Payload.RegisterRead(Register.PORT_MAP, local, false),
                        mad -> locals.computeIfAbsent(RegisterField.IB_PORT.getInt(mad), _ -> new ArrayList<>())
                                .add(local)));
        visit.then(() -> {
            locals.keySet().removeIf(port -> visit.device.indexOfPort(port) < 0);
            visit.memory.localPorts = locals.values().stream().anyMatch(some -> some.size() > 1)
                    ? Map.of()
                    : locals.entrySet().stream()
                            .collect(Collectors.toUnmodifiableMap(
                                    Map.Entry::getKey, each -> each.getValue().getFirst()));
        });
    }
}
