package io.rdmawatch.model.finding;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.rdmawatch.model.SafeText;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a finding says is wrong. It is no enum, since a newer release may store or send a kind that this one must still show.
 *
 * @param rank among findings of one level, causes come before effects in the order of the table below
 * @param resolved what is true of the subject once the finding has ended
 * @param action what to do, where the rule has nothing more exact to say
 */
public record FindingKind(@JsonValue String wireName, int rank, String resolved, String action) {
    private static final Map<String, FindingKind> KNOWN = new LinkedHashMap<>();
    private static final String NO_NEW_ERRORS = "has counted no new errors";
    private static final String AS_PLANNED = "is cabled as planned";
    private static final String LIKE_PEERS = "is cabled like its peers";
    private static final String STAYED_UP = "has stayed up";

    public static final FindingKind NOT_CHECKED =
            kind("not_checked", "can be checked again", "Fix the error above. This is not a link fault.");
    public static final FindingKind NO_SUBNET_MANAGER = kind(
            "no_subnet_manager",
            "has a subnet manager again",
            "Check that a subnet manager is running and reaches this port (sminfo). The cable is fine.");
    public static final FindingKind DUPLICATE_GUID = kind(
            "duplicate_guid",
            "no longer shares its GUID",
            "Unplug one of the two and give it its own GUID (flint, or the hypervisor's setting for a virtual function).");
    public static final FindingKind DUPLICATE_LID = kind(
            "duplicate_lid",
            "no longer shares its LID",
            "Make the subnet manager sweep again (SIGHUP to opensm). If it stays, look for a second master or a stale guid2lid file.");
    public static final FindingKind SWITCHES_LOST = kind(
            "switches_lost",
            "is reachable again",
            "Look for one cause, such as a rack's power or a firmware update. The cables are not at fault.");
    public static final FindingKind HOSTS_LOST = kind(
            "hosts_lost",
            "is reachable again",
            "Look for one cause, such as a rack's power or a planned reboot. The cables are not at fault.");
    public static final FindingKind LINKS_LOST = kind(
            "links_lost",
            "is up again",
            "Look at the switch, its log and its power before you touch the cables, and ask who worked there.");
    public static final FindingKind SWITCH_GONE = kind(
            "switch_gone", "is reachable again", "Check the switch's power and its log. Its cables are not at fault.");
    public static final FindingKind HOST_OFF =
            kind("host_off", "is reachable again", "Check the host's power and console. Its cables are not at fault.");
    public static final FindingKind LINK_GONE =
            kind("link_gone", "is up again", "Reseat both ends, and replace the cable if the link stays down.");
    public static final FindingKind FLAPPING = kind(
            "flapping",
            STAYED_UP,
            "Replace the cable and its transceivers. If the link still flaps, try another switch port.");
    public static final FindingKind PHYSICAL_ERRORS =
            kind("physical_errors", NO_NEW_ERRORS, "Watch it. If the errors go on, clean and reseat both ends.");
    public static final FindingKind THRESHOLD = kind(
            "threshold",
            "is within its threshold again",
            "A rule of --health.threshold fired. If the counter is a link error, clean, reseat or replace the cable.");
    public static final FindingKind FEC_CORRECTIONS = kind(
            "fec_corrections",
            "is within the raw BER limit again",
            "Clean and reseat both ends at the next chance, before packets are lost.");
    public static final FindingKind MODULE_ALARM = kind(
            "module_alarm",
            "has its modules within their own limits again",
            "Replace that module, unless it is too hot for want of air.");
    public static final FindingKind HIGH_BER = kind(
            "high_ber",
            "is within the BER limits again",
            "Clean and reseat both ends. Replace the cable if the errors go on.");
    public static final FindingKind WEAK_LANE = kind(
            "weak_lane",
            "has no weak lane any more",
            "Clean the fibre's connectors at both ends. Replace the fibre if the lane stays weak.");
    public static final FindingKind NARROW = kind(
            "narrow",
            "runs at its full width again",
            "Some lanes did not train. Reseat both ends, and replace the cable if it stays narrow.");
    public static final FindingKind SLOW =
            kind("slow", "runs at its full speed again", "Reseat both ends, and replace the cable if it stays slow.");
    public static final FindingKind STUCK_IN_INITIALIZE = kind(
            "stuck_in_initialize",
            "is active",
            "Check that a subnet manager runs (sminfo), and look for this port in its log. The cable is fine.");
    public static final FindingKind MOVED = kind(
            "moved",
            "is now taken as the intended cabling",
            "If the move was meant, update the cabling plan and the scheduler's topology. If not, plug it back.");
    public static final FindingKind UNRESPONSIVE = kind(
            "silent", "responds again", "Check whether the host is booting or hung, and that its driver is loaded.");
    public static final FindingKind UNTRACED_DAMAGE = kind(
            "untraced_damage",
            "no longer forwards damaged packets",
            "Look for a saturated or cleared counter on its ports, then at the switch's own log. The links that count the packets are fine.");
    public static final FindingKind SUPPLY_FAILED = kind(
            "supply_failed",
            "reports no failed power supply",
            "Check the power supply's cord and outlet, then replace it.");
    public static final FindingKind FAN_FAILED = kind(
            "fan_failed",
            "reports no failed fan",
            "Replace that module, and watch the switch's temperature until then.");
    public static final FindingKind MASTER_CHANGED = kind(
            "master_changed",
            "has kept its master for an hour",
            "Find out why the first gave way, and check that the second has the same routing and partitions.");
    public static final FindingKind LINK_WENT_DOWN = kind(
            "link_fell",
            STAYED_UP,
            "Unless a device was restarted or somebody worked there, reseat the cable at both ends. Replace it if this repeats.");
    public static final FindingKind RECURRING = kind(
            "recurring",
            "has stopped going down",
            "Replace the cable and its transceivers before the next job fails. If it goes on, try another switch port.");
    public static final FindingKind DISABLED =
            kind("disabled", "is enabled again", "Find out why before you enable it.");
    public static final FindingKind SATURATED = kind(
            "saturated",
            "can count errors again",
            "Clear the port's error counters (perfquery -R) or reload the driver, so that new errors show.");
    public static final FindingKind CONGESTION = kind(
            "congestion",
            "is no longer congested",
            "This is load, not damage: leave the cable alone. Look at job placement and routing, and for a slow receiver.");

    // Only about this node.
    public static final FindingKind PORT_DOWN = kind(
            "port_down",
            "is up again",
            "Reseat the cable at both ends and check the switch port. Replace the cable if the link stays down."
                    + " After a repair, run 'rdmawatch check --repaired'; if the port is meant to be down, 'rdmawatch check --clear'.");
    public static final FindingKind DEVICE_GONE = kind(
            "device_gone",
            "is back",
            "Look for the adapter in the kernel log and in lspci; reload its driver or power-cycle the node."
                    + " If it was taken out on purpose, run 'rdmawatch check --clear'.");
    public static final FindingKind TOO_FEW_PORTS = kind(
            "too_few_ports",
            "has enough ports up",
            "Bring the named ports up, or correct --health.min-ports. If 'rdmawatch status' shows a wrong role, set --health.rails.");
    public static final FindingKind TOO_SLOW = kind(
            "too_slow",
            "is fast enough",
            "Check the cable's type and the switch port's settings, or correct --health.min-rate.");
    public static final FindingKind LINK_INTEGRITY = kind(
            "link_integrity",
            NO_NEW_ERRORS,
            "Replace the cable. If the errors go on, try another switch port, then the adapter.");
    public static final FindingKind LINK_ERRORS = kind(
            "link_errors", NO_NEW_ERRORS, "Clean and reseat the cable at both ends. Replace it if the errors go on.");
    public static final FindingKind PATH_OR_PEER = kind(
            "path_or_peer",
            NO_NEW_ERRORS,
            "Check the job's other nodes first: a peer that died looks the same. If only this node keeps reporting it, move to another instance.");
    public static final FindingKind LINK_DEGRADED = kind(
            "link_degraded",
            "runs at its expected rate",
            "Reseat the cable at both ends, and replace it if the link stays so. If the change is meant, run 'rdmawatch check --clear'.");
    public static final FindingKind PCIE_DEGRADED = kind(
            "pcie_degraded",
            "has its expected PCIe link",
            "Reseat the adapter and its riser, and check the slot's BIOS settings. If the change is meant, run 'rdmawatch check --clear'.");
    public static final FindingKind ADAPTER_UNRESPONSIVE = kind(
            "adapter_unresponsive",
            "completes its commands again",
            "Stop and start the instance, so that it moves to other hardware. The kernel log has the driver's messages.");
    public static final FindingKind BOND_DEGRADED = kind(
            "bond_degraded",
            "has a whole bond again",
            "Reseat that member's cable at both ends, and check its switch port and LACP settings. Replace the cable if this stays.");
    public static final FindingKind INTERFACE_DOWN = kind(
            "interface_down",
            "has its interface up again",
            "This is not a cable fault. Unless the next pod will do it, set the interface up (ip link set NAME up).");
    public static final FindingKind IPOIB_DOWN = kind(
            "ipoib_down",
            "has its IPoIB interface up again",
            "The link is fine. Set the interface up, and check that the subnet manager lets it join its broadcast group. If it is meant to be down, run 'rdmawatch check --clear'.");
    public static final FindingKind PAUSING_SWITCH = kind(
            "pausing_switch",
            "no longer pauses its switch for long",
            "This host does not take its traffic in time, which stalls others. Leave the cable alone: check the PCIe link, ACS and the IOMMU, the receiving process and the firmware.");
    public static final FindingKind PATH_CONGESTED = kind(
            "path_congested",
            "is no longer heavily congested",
            "This is load, not damage: leave the cable alone. Look for a host that pauses its switch, then at job placement, routing and the ECN settings.");
    public static final FindingKind PATH_ERRORS = kind(
            "path_errors",
            NO_NEW_ERRORS,
            "Check the job's other nodes, then the switches' CRC and discard counters along the path. If no other port reports it, reseat this cable.");
    public static final FindingKind LOSSLESS_DISCARDS = kind(
            "lossless_discards",
            "has dropped no more lossless frames",
            "The switch did not stop in time. Check that its port has PFC on the same priority, and the adapter's buffer sizes and cable length setting.");
    public static final FindingKind MTU_MISMATCH = kind(
            "mtu_mismatch",
            "has the MTU of like rails",
            "Give all rails one MTU (ip link set NAME mtu N), and check that the switch ports allow it.");
    public static final FindingKind PFC_MISMATCH = kind(
            "pfc_mismatch",
            "has the PFC and trust settings of like rails",
            "Give all rails the same PFC priorities and trust mode (dcb or mlnx_qos). A driver reload or a firmware reset can undo them.");
    public static final FindingKind NO_ROUTABLE_GID = kind(
            "no_routable_gid",
            "has a routable GID",
            "Give its interface an IP address. If the port carries no jobs, leave it out of --health.rails.");
    public static final FindingKind GID_MISMATCH = kind(
            "gid_mismatch",
            "has its GID at the index of like rails",
            "A job that sets NCCL_IB_GID_INDEX gets a wrong address on this rail. Leave that unset, or remove the interface's addresses and add them in the same order as on the others.");
    public static final FindingKind SHARED_SWITCH = kind(
            "shared_switch",
            "has a switch of its own",
            "Compare both cables with the cabling plan, and move the wrong one to its own rail's switch.");
    public static final FindingKind NO_RDMA_DEVICE = kind(
            "no_rdma_device",
            "has its RDMA device",
            "Look for this PCI address in the kernel log; reload its driver or power-cycle the node. If it is meant to have none, add the address to --device.exclude.");
    public static final FindingKind NO_VERBS_DEVICE = kind(
            "no_verbs_device",
            "has a uverbs device",
            "Jobs cannot open this adapter. Look in the kernel log, and reload its driver.");
    public static final FindingKind SLOWER_THAN_SIBLINGS = kind(
            "slower_than_siblings",
            "is as fast as like rails",
            "Reseat the cable at both ends, and check its type and the switch port. If the port carries no jobs, leave it out of --health.rails.");
    public static final FindingKind FIRMWARE_MISMATCH = kind(
            "firmware_mismatch",
            "has the firmware of like rails",
            "Install one firmware version on all like adapters, then reset them or reboot.");
    public static final FindingKind NEVER_UP = kind(
            "never_up",
            "has had a rail up",
            "Check the cables and the switch ports. If other ports carry the jobs, set --health.rails; if this node needs none, --health.min-ports 0.");
    public static final FindingKind STARTING =
            kind("starting", "has come up", "Wait: ports get five minutes after a boot to come up.");
    public static final FindingKind UNREADABLE = kind(
            "unreadable",
            "can be read again",
            "Look in the kernel log for the driver's messages, and run 'rdmawatch doctor'.");
    public static final FindingKind NOTHING_TO_CHECK = kind(
            "nothing_to_check",
            "can be checked again",
            "Load the RDMA driver, or check --path.sysfs, the device filters and --health.rails.");
    public static final FindingKind MONITOR_FAULT = kind(
            "monitor_fault",
            "can be checked again",
            "rdmawatch itself failed; fix the error above. This is not a link fault.");

    // Only about the cabling.
    public static final FindingKind SWAPPED = kind("swapped", AS_PLANNED, "Exchange the cables' ends.");
    public static final FindingKind WRONG_NEIGHBOR =
            kind("wrong_neighbor", AS_PLANNED, "Move the cable, or correct the plan.");
    public static final FindingKind MISSING =
            kind("missing", AS_PLANNED, "Plug the cable in, or reseat both of its ends.");
    public static final FindingKind WRONG_PORT = kind("wrong_port", AS_PLANNED, "Move the cable, or correct the plan.");
    public static final FindingKind EXTRA = kind("extra", AS_PLANNED, "Add it to the plan, or unplug it.");
    public static final FindingKind MISSING_LEAF = kind(
            "missing_leaf",
            LIKE_PEERS,
            "Check that leaf's power and its uplinks. The hosts and their cables are not at fault.");
    public static final FindingKind WRONG_RAIL = kind("wrong_rail", LIKE_PEERS, "Move the cable to its rail's leaf.");
    public static final FindingKind WRONG_GROUP =
            kind("wrong_group", LIKE_PEERS, "Move the cable to its group's leaf.");
    public static final FindingKind MISSING_RAIL = kind(
            "missing_rail",
            LIKE_PEERS,
            "Plug the cable in, or reseat both of its ends. If the link stays down, run 'rdmawatch status' on the host.");
    public static final FindingKind SAME_LEVEL_LINK =
            kind("same_level_link", LIKE_PEERS, "Unplug the cable, or move one end to the level above or below.");
    public static final FindingKind SKIPPED_LEVEL =
            kind("skipped_level", LIKE_PEERS, "Unplug the cable, or move one end to the level between.");
    public static final FindingKind FEWER_UPLINKS = kind(
            "fewer_uplinks",
            LIKE_PEERS,
            "Plug in or reseat the missing cables, and replace one whose link stays down.");
    public static final FindingKind UNEVEN_UPLINKS = kind(
            "uneven_uplinks", LIKE_PEERS, "Move the upper ends so that the uplinks are spread as those of its peers.");
    public static final FindingKind DUPLICATE_NAME = kind(
            "duplicate_name",
            "has a name of its own",
            "Give each its own name. Cloning a host's image often copies its name.");
    public static final FindingKind UNNAMED =
            kind("unnamed", "has a name", "Run rdma-ndd on their hosts, or add them to the node name map.");
    public static final FindingKind HIGH_ERROR_COUNT = kind(
            "high_error_count",
            "has low error counts",
            "Clear the counters (perfquery -R), run traffic, and see with 'rdmawatch links' whether the errors return. If they do, clean and reseat the cable.");

    @JsonCreator
    public static FindingKind named(String wireName) {
        FindingKind known = KNOWN.get(wireName);
        return known != null
                ? known
                : new FindingKind(
                        SafeText.of(wireName),
                        KNOWN.size(),
                        "no longer has this finding",
                        "A newer rdmawatch reported this; see its manual.");
    }

    public boolean isAnyOf(FindingKind... kinds) {
        return Arrays.asList(kinds).contains(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FindingKind kind && wireName.equals(kind.wireName);
    }

    @Override
    public int hashCode() {
        return wireName.hashCode();
    }

    private static FindingKind kind(String wireName, String resolved, String action) {
        var kind = new FindingKind(wireName, KNOWN.size(), resolved, action);
        KNOWN.put(wireName, kind);
        return kind;
    }
}
