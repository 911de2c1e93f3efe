package io.rdmawatch.model.change;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;

/**
 * What a change is about: a device or a port, of this host or of the fabric.
 *
 * @param guid empty on this host
 * @param port 0 for a whole device
 * @param label what people call it
 */
public record Place(String device, String guid, int port, String label) {
    public static final Place SUBNET = new Place("", "", 0, "the subnet");

    public static Place of(HostDevice device) {
        return new Place(device.name(), "", 0, device.name());
    }

    public static Place of(HostDevice device, HostPort port) {
        return new Place(device.name(), "", port.number(), device.label(port));
    }

    public static Place of(FabricDevice device, int port) {
        String guid = Guid.text(device.guid());
        String name = device.name().isEmpty() ? guid : device.name();
        return new Place(device.name(), guid, port, port == 0 ? name : name + "/" + port);
    }
}
