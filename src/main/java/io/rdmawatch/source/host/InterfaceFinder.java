package io.rdmawatch.source.host;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.host.Bond;
import io.rdmawatch.model.host.Gid;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** Finds in sysfs the physical interfaces under a port, and its GID table. None of these files takes the kernel's network lock. */
record InterfaceFinder(String sysfs, HostDevice device, HostPort port) {
    /** The kernel gives out the lowest free index, so only addresses that have gone leave gaps. */
    static final int MAX_GID_GAP = 32;

    private static final int MAX_GIDS = 1024;

    /** The kernel's own limit on stacked interfaces. */
    private static final int MAX_NESTING = 8;

    /**
     * One interface as sysfs shows it.
     *
     * @param netdev empty in a copy of a tree that lacks its index, so that the kernel is never asked about another machine's name
     */
    record Found(String name, boolean member, Optional<Netdev> netdev, Optional<Boolean> link, OptionalInt mtu) {}

    /** A cable is counted once, at its physical function. */
    boolean hasCable() {
        return !device.identity().virtualFunction() && !port.netdev().representor();
    }

    /** Empty if this network namespace has none. */
    List<Found> interfaces() {
        Optional<Bond> bond = port.netdev().bond();
        List<String> names = bond.isPresent()
                ? bond.get().members().stream().map(Bond.Member::name).toList()
                : ownAmong(lowest(port.address().netdev(), MAX_NESTING));
        return names.stream()
                .map(name -> found(name, bond.isPresent() || names.size() > 1))
                .toList();
    }

    /** Whether sysfs still shows that interface. */
    boolean shows(Found found) {
        return found(found.name(), found.member()).netdev().equals(found.netdev());
    }

    /** The table also lists the addresses of pods, which no job outside them can use. */
    List<Gid> gids() {
        String folder = sysfs + "/class/infiniband/" + device.name() + "/ports/" + port.number() + "/";
        var gids = new ArrayList<Gid>();
        for (int index = 0, gap = 0; index < MAX_GIDS && gap < MAX_GID_GAP; index++) {
            String gid = Sysfs.textOrEmpty(folder + "gids/" + index);
            gap = gid.chars().allMatch(digit -> digit == '0' || digit == ':') ? gap + 1 : 0;
            String netdev = gap > 0 ? "" : Sysfs.textOrEmpty(folder + "gid_attrs/ndevs/" + index);
            if (!netdev.isEmpty()
                    && (netdev.equals(port.address().netdev())
                            || !folderOf(netdev).isEmpty())) {
                gids.add(new Gid(
                        index,
                        SafeText.of(gid),
                        SafeText.of(Sysfs.textOrEmpty(folder + "gid_attrs/types/" + index)),
                        SafeText.of(netdev)));
            }
        }
        return gids;
    }

    /** Follows a VLAN, a macvlan or a bond down. */
    private List<String> lowest(String name, int depth) {
        String folder = folderOf(name);
        if (folder.isEmpty() || depth == 0) {
            return List.of();
        }
        var lowest = new LinkedHashSet<String>();
        boolean stacked = false;
        for (String file : Sysfs.namesIn(folder)) {
            if (file.startsWith("lower_")) {
                stacked = true;
                lowest.addAll(lowest(file.substring("lower_".length()), depth - 1));
            }
        }
        return stacked ? List.copyOf(lowest) : List.of(name);
    }

    /** In a bond whose members each have an RDMA device, only one is this port's. */
    private List<String> ownAmong(List<String> names) {
        List<String> own = names.stream()
                .filter(name -> new File(onFunction() + name).isDirectory())
                .toList();
        return own.isEmpty() ? names : own;
    }

    private Found found(String name, boolean member) {
        String folder = folderOf(name);
        UnaryOperator<String> file = path -> folder.isEmpty() ? "" : Sysfs.textOrEmpty(folder + path);
        int index = SysfsValues.number(file.apply("ifindex"), 10, 0);
        int mtu = SysfsValues.number(file.apply("mtu"), 10, 0);
        String state = file.apply("operstate");
        return new Found(
                name,
                member,
                index > 0 ? Optional.of(new Netdev(name, index, file.apply("address"))) : Optional.empty(),
                state.equals("up") || state.endsWith("down") ? Optional.of(state.equals("up")) : Optional.empty(),
                mtu > 0 ? OptionalInt.of(mtu) : OptionalInt.empty());
    }

    private String folderOf(String name) {
        return Netdevs.folderOf(onFunction(), sysfs + "/class/net/", name);
    }

    private String onFunction() {
        return sysfs + "/class/infiniband/" + device.name() + "/device/net/";
    }
}
