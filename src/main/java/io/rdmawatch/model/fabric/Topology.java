package io.rdmawatch.model.fabric;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The devices of a subnet, in order of GUID. Their ports are numbered through from 0; that number, the row, is the
 * port's place in {@link PortCounters}.
 */
public final class Topology {
    public static final Topology EMPTY = new Topology(List.of(), List.of());

    private final List<FabricDevice> devices;
    private final List<DuplicateGuid> duplicates;
    private final Map<Long, Integer> indexByGuid = new HashMap<>();
    private final int[] firstRows;
    private final int[] deviceOfRow;
    private volatile @Nullable List<Naming> namings;
    private volatile @Nullable Set<String> namesClaimedTwice;

    /** A second device responded with a known GUID, at the far end of {@code seenFrom}. It is not among the devices. */
    public record DuplicateGuid(long guid, PortId seenFrom) {}

    public Topology(Collection<FabricDevice> devices, List<DuplicateGuid> duplicates) {
        this.devices = devices.stream()
                .sorted((a, b) -> Long.compareUnsigned(a.guid(), b.guid()))
                .toList();
        this.duplicates = List.copyOf(duplicates);
        firstRows = new int[devices.size() + 1];
        for (int i = 0; i < this.devices.size(); i++) {
            FabricDevice device = this.devices.get(i);
            if (indexByGuid.put(device.guid(), i) != null) {
                throw new IllegalArgumentException("two devices have the GUID " + Guid.text(device.guid()));
            }
            firstRows[i + 1] = firstRows[i] + device.ports().size();
        }
        deviceOfRow = new int[firstRows[devices.size()]];
        for (int i = 0; i < devices.size(); i++) {
            Arrays.fill(deviceOfRow, firstRows[i], firstRows[i + 1], i);
        }
    }

    public List<FabricDevice> devices() {
        return devices;
    }

    public List<DuplicateGuid> duplicates() {
        return duplicates;
    }

    /** The earlier topology if nothing has changed, so that whatever was worked out from that object still holds. */
    public Topology orIfAlike(Topology earlier) {
        return devices.equals(earlier.devices) && duplicates.equals(earlier.duplicates) ? earlier : this;
    }

    public int rows() {
        return deviceOfRow.length;
    }

    /** The device's place in {@link #devices}, or -1. */
    public int indexOf(long guid) {
        return indexByGuid.getOrDefault(guid, -1);
    }

    public Optional<FabricDevice> device(long guid) {
        int index = indexOf(guid);
        return index < 0 ? Optional.empty() : Optional.of(devices.get(index));
    }

    /** Port 0 gives the device as a whole. */
    public LinkEnd end(FabricDevice device, int port) {
        List<Naming> all = namings;
        if (all == null) {
            all = Naming.ofAll(this);
            namings = all;
        }
        Naming naming = all.get(indexOf(device.guid()));
        return new LinkEnd(
                device.kind(),
                device.name(),
                device.guid(),
                port,
                device.lid(),
                naming,
                FrontPanel.labelOf(device, naming, port));
    }

    /** The names that the adapters of two cards have, in order. */
    public Set<String> namesClaimedTwice() {
        Set<String> names = namesClaimedTwice;
        if (names == null) {
            names = DuplicateNames.ofAdapters(devices);
            namesClaimedTwice = names;
        }
        return names;
    }

    /** The row of a device's first port; the others follow it. */
    public int firstRow(int deviceIndex) {
        return firstRows[deviceIndex];
    }

    /** The port's row, or -1. */
    public int rowOf(PortId port) {
        int index = indexOf(port.guid());
        int place = index < 0 ? -1 : devices.get(index).indexOfPort(port.port());
        return place < 0 ? -1 : firstRows[index] + place;
    }

    public FabricDevice deviceAt(int row) {
        return devices.get(deviceOfRow[row]);
    }

    public FabricPort portAt(int row) {
        return deviceAt(row).ports().get(row - firstRows[deviceOfRow[row]]);
    }

    public PortId idAt(int row) {
        return deviceAt(row).idOf(portAt(row));
    }
}
