package io.rdmawatch.source.host;

import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostInventory;
import io.rdmawatch.model.host.HostInventory.BareFunction;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the {@link HostInventory}. None of its files asks a device anything, so none can hang. */
final class InventoryReader {
    private static final Logger LOG = LoggerFactory.getLogger(InventoryReader.class);

    private final String sysfs;
    private final Map<String, Pattern> filters;

    /** By PCI address. A server has hundreds of functions, so each is asked once. */
    private Map<String, Boolean> isNetwork = Map.of();

    private List<List<String>> verbsReadFor = List.of();
    private Set<String> withVerbs = Set.of();
    private final Set<String> logged = new HashSet<>();

    InventoryReader(HostSettings settings) {
        this.sysfs = settings.sysfs().toString();
        this.filters = settings.filters();
    }

    /** {@code names} are all that the class folder has. */
    synchronized HostInventory read(List<String> names, List<HostDevice> devices, List<String> excluded) {
        var taken = new HashSet<String>();
        for (HostDevice device : devices) {
            taken.add(device.identity().pciAddress());
        }
        for (String name : excluded) {
            taken.add(Sysfs.linkName(sysfs + "/class/infiniband/" + name + "/device"));
        }
        boolean exclusive = Sysfs.textOrEmpty(sysfs + "/module/ib_core/parameters/netns_mode")
                .equals("N");
        List<BareFunction> bare = bareFunctions(taken, exclusive);
        return new HostInventory(exclusive, bare, withVerbs(names), unmatchedFilters(names, bare));
    }

    private List<BareFunction> bareFunctions(Set<String> taken, boolean exclusive) {
        var bare = new ArrayList<BareFunction>();
        var known = new HashMap<String, Boolean>();
        for (String address : Sysfs.namesIn(sysfs + "/bus/pci/devices")) {
            if (taken.contains(address)) {
                continue;
            }
            String folder = sysfs + "/bus/pci/devices/" + address + "/";
            Boolean before = isNetwork.get(address);
            boolean network = before != null ? before : isPhysicalNetworkFunction(folder);
            known.put(address, network);
            if (network && Sysfs.namesIn(folder + "infiniband").isEmpty()) {
                // The folder stays while a device is in it, though only that device's namespace sees the device.
                boolean inPod = exclusive && new File(folder + "infiniband").isDirectory();
                String driver = Sysfs.linkName(folder + "driver");
                bare.add(new BareFunction(
                        address, Identities.modelOf(folder), driver, inPod && !driver.isEmpty(), isBonded(folder)));
            }
        }
        isNetwork = known;
        return bare;
    }

    /** PCI class 02 is a network controller, and old HCAs have 0c06. */
    private static boolean isPhysicalNetworkFunction(String folder) {
        String pciClass = Sysfs.textOrEmpty(folder + "class");
        return (pciClass.isEmpty() || pciClass.startsWith("0x02") || pciClass.startsWith("0x0c06"))
                && !new File(folder + "physfn").exists();
    }

    private static boolean isBonded(String folder) {
        for (String netdev : Sysfs.namesIn(folder + "net")) {
            if (new File(folder + "net/" + netdev + "/bonding_slave").exists()) {
                return true;
            }
        }
        return false;
    }

    private Set<String> withVerbs(List<String> names) {
        String folder = sysfs + "/class/infiniband_verbs/";
        List<String> nodes = Sysfs.namesIn(folder);
        // A driver reload can give the same nodes to other devices, so a gap is always looked at again.
        if (!verbsReadFor.equals(List.of(names, nodes)) || !withVerbs.containsAll(names)) {
            var found = new HashSet<String>();
            for (String node : nodes) {
                if (node.startsWith("uverbs")) {
                    found.add(Sysfs.textOrEmpty(folder + node + "/ibdev"));
                }
            }
            withVerbs = Set.copyOf(found);
            verbsReadFor = List.of(names, nodes);
        }
        return withVerbs;
    }

    private List<String> unmatchedFilters(List<String> names, List<BareFunction> bare) {
        if (filters.isEmpty() || names.isEmpty()) {
            return List.of();
        }
        var unmatched = new ArrayList<String>();
        filters.forEach((flag, filter) -> {
            if (names.stream().noneMatch(filter.asPredicate())
                    && bare.stream().map(BareFunction::address).noneMatch(filter.asPredicate())) {
                unmatched.add(flag + " '" + filter + "'");
                if (logged.add(flag)) {
                    LOG.warn("{} matches no device; this host has {}", unmatched.getLast(), String.join(", ", names));
                }
            }
        });
        return unmatched;
    }
}
