package io.rdmawatch.model.health;

import java.util.Locale;

/** What a finding about this node says is wrong, and what to do about it. */
public enum FindingKind {
    PORT_DOWN("Reseat the cable at both ends and check the switch port; replace the cable if the link stays down."
            + " If the port is meant to be down, run 'rdmawatch check --clear'."),
    DEVICE_GONE("Look in the kernel log and in lspci for the adapter; reload its driver or power-cycle the node."
            + " If it was taken out on purpose, run 'rdmawatch check --clear'."),
    TOO_FEW_PORTS("Bring the named ports up, or correct --health.min-ports."),
    TOO_SLOW("Check the cable's type and the switch port's settings, or correct --health.min-rate."),
    NO_SUBNET_MANAGER("Check that a subnet manager is running and reaches this port (sminfo). The cable is fine."),
    LINK_FELL("Unless the switch was restarted, reseat the cable at both ends; replace it if this repeats."),
    FLAPPING("Replace the cable or its transceivers; if the link still falls, try another switch port."),
    LINK_INTEGRITY("Replace the cable; if the errors go on, try another switch port, then the adapter."),
    LINK_ERRORS("Clean and reseat the cable at both ends; replace it if the errors go on."),
    THRESHOLD(
            "Look up the counter with 'rdmawatch status'; for an error of the link, clean, reseat or replace the cable."),
    PATH_OR_PEER("Check the job's other nodes first: a peer that died looks the same."
            + " If only this node keeps reporting it, move to another instance."),
    SATURATED("Clear the port's error counters (perfquery -R) or reload the driver, so that new errors show."),
    LINK_DEGRADED("Reseat the cable at both ends, and replace it if the link stays so."
            + " If the change is meant, run 'rdmawatch check --clear'."),
    PCIE_DEGRADED("Reseat the adapter and its riser. If the change is meant, run 'rdmawatch check --clear'."),
    STARTING("Wait: ports get five minutes after a boot to come up."),
    UNREADABLE("Look in the kernel log for the driver's messages, and run 'rdmawatch doctor'."),
    NOTHING_TO_CHECK("Load the RDMA driver, or check --path.sysfs and the device filters."),
    MONITOR_FAULT("Cure the cause that is named; it says nothing about the links.");

    public final String action;

    FindingKind(String action) {
        this.action = action;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
