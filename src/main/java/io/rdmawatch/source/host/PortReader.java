package io.rdmawatch.source.host;

import io.rdmawatch.model.PortState;
import io.rdmawatch.model.host.Bond;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.NetdevState;
import io.rdmawatch.model.host.PortAddress;
import io.rdmawatch.model.host.PortNetwork;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads one port, and remembers its address until its state changes. */
final class PortReader {
    private final DeviceFiles files;
    private final Netdevs netdevs;
    private final int number;
    private final String base;
    private final FolderWatch folder;
    private final CounterReader counters;
    private @Nullable HostPort last;
    private boolean hadNetdev;

    PortReader(DeviceFiles files, Netdevs netdevs, int number) {
        this.netdevs = netdevs;
        this.files = files;
        this.number = number;
        this.base = "ports/" + number + "/";
        this.folder = new FolderWatch(files.absolute(base));
        this.counters = CounterReader.ofPort(files, number);
    }

    HostPort read(DeviceIdentity device, boolean withCounters, boolean refreshAddress) {
        if (folder.hasChanged()) {
            files.close(base);
        }
        OptionalInt state = stateId("state");
        HostPort known =
                refreshAddress || last == null || !last.stateId().equals(state) || hasLostNetdev(last) ? null : last;
        PortAddress address = known == null ? Identities.ofPort(files, netdevs, number, device) : known.address();
        last = new HostPort(
                number,
                address,
                state,
                stateId("phys_state"),
                files.required(base + "rate", SysfsValues::rate),
                withCounters ? counters.read(device, address.isEthernet() ? address.netdev() : "") : HostCounters.NONE,
                address.isEthernet() ? readNetdev(device, address.netdev(), state, known) : NetdevState.PLAIN,
                PortNetwork.NONE);
        if (known == null) {
            hadNetdev = !netdevs.folderOf(address.netdev()).isEmpty();
        }
        return last;
    }

    boolean refusesErrorCounters() {
        return counters.refusesErrorCounters();
    }

    /** An interface can be renamed, or come back from a pod under another name, with no change in the port's state. */
    private boolean hasLostNetdev(HostPort port) {
        return (hadNetdev || (port.address().isEthernet() && !port.isLinkUp()))
                && !port.netdev().representor()
                && netdevs.folderOf(port.address().netdev()).isEmpty();
    }

    /** What cannot change without the port's address is taken from {@code known}. */
    private NetdevState readNetdev(DeviceIdentity device, String netdev, OptionalInt state, @Nullable HostPort known) {
        boolean representor = known == null
                ? netdevs.isRepresentor(number, netdev)
                : known.netdev().representor();
        String folder = representor || device.virtualFunction() ? "" : netdevs.folderOf(netdev);
        if (folder.isEmpty()) {
            return new NetdevState(representor, false, false, Optional.empty());
        }
        Bond earlier = known == null ? null : known.netdev().bond().orElse(null);
        return new NetdevState(
                false,
                known == null ? Netdevs.isFrontEnd(folder) : known.netdev().frontEnd(),
                PortState.of(state.orElse(0)) == PortState.DOWN && Netdevs.isSetDown(folder),
                new BondReader(netdevs, device.pciAddress(), earlier == null ? List.of() : earlier.members())
                        .read(netdev, folder));
    }

    private OptionalInt stateId(String file) {
        Optional<Integer> id = files.required(base + file, SysfsValues::stateId);
        return id.isPresent() ? OptionalInt.of(id.get()) : OptionalInt.empty();
    }
}
