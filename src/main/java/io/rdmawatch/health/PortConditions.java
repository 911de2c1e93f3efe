package io.rdmawatch.health;

import io.rdmawatch.model.health.Finding;
import io.rdmawatch.model.health.FindingKind;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.health.PortMemory;
import io.rdmawatch.model.host.CounterCatalogue;
import io.rdmawatch.model.host.CounterClass;
import io.rdmawatch.model.host.CounterFolder;
import io.rdmawatch.model.host.HostCounter;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.PortRate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** The findings that last exactly as long as what causes them. */
record PortConditions(Poll poll, PortMemory memory, HostDevice device, HostPort port) {
    /** For a port that the default rules cover. */
    List<Finding> findings() {
        var found = new ArrayList<Finding>();
        if (port.stateId().isEmpty()) {
            found.add(unreadable("the state of port " + port.number() + " cannot be read"));
        }
        if (!port.isLinkUp()) {
            return found;
        }
        if (!port.isActive()) {
            found.add(waitingForSubnetManager());
        }
        unreadableCounters().ifPresent(found::add);
        addSaturated(found);
        slowerLink().ifPresent(found::add);
        int pcieLanes = device.pcie().width();
        if (pcieLanes > 0 && pcieLanes < memory.best().pcieLanes()) {
            found.add(degraded(
                    FindingKind.PCIE_DEGRADED,
                    "",
                    "the PCIe slot runs at x" + pcieLanes + ", and ran at x"
                            + memory.best().pcieLanes() + " before"));
        }
        return found;
    }

    /** The best so far, with this reading. An EFA's rate is a figure of its driver, not of a link. */
    static PortMemory.Best best(PortMemory.Best before, HostDevice device, HostPort port) {
        PortRate rate = port.linkRate().orElse(new PortRate(0, 0, ""));
        boolean firstPort = device.ports().getFirst().number() == port.number();
        return new PortMemory.Best(
                device.identity().efa() ? 0 : Math.max(before.gigabits(), rate.gigabits()),
                port.address().isInfiniBand() ? Math.max(before.lanes(), rate.lanes()) : 0,
                firstPort ? Math.max(before.pcieLanes(), device.pcie().width()) : 0);
    }

    private Finding waitingForSubnetManager() {
        String text = "the link is up, but port " + port.number() + " waits in " + port.state().label
                + " for a subnet manager";
        return poll.booting() && (poll.rebooted() || !memory.expected())
                ? poll.finding(memory, FindingKind.STARTING, Health.UNKNOWN, "", text)
                : degraded(FindingKind.NO_SUBNET_MANAGER, "", text);
    }

    /** Counters that a rule needs and that gave no number, though they should or once did. */
    private Optional<Finding> unreadableCounters() {
        var names = new TreeSet<String>();
        for (HostCounter counter : port.counters().unreadable()) {
            if (isJudged(counter)) {
                names.add(counter.file());
            }
        }
        memory.counters().forEach((path, counter) -> {
            if (counter.current() && !port.counters().values().containsKey(rowOf(path)) && isJudged(rowOf(path))) {
                names.add(rowOf(path).file());
            }
        });
        if (!names.isEmpty()) {
            return Optional.of(unreadable(String.join(", ", names) + " cannot be read"));
        }
        boolean blindEfa = device.identity().efa() && port.counters().values().isEmpty();
        return blindEfa || device.restricted()
                ? Optional.of(unreadable("its error counters cannot be read"))
                : Optional.empty();
    }

    private HostCounter rowOf(String path) {
        CounterFolder folder = path.startsWith("counters/")
                ? CounterFolder.COUNTERS
                : path.startsWith("counters_ext/")
                        ? CounterFolder.COUNTERS_EXT
                        : path.startsWith("hw_counters/") ? CounterFolder.HW_COUNTERS : CounterFolder.DEVICE;
        return CounterCatalogue.describe(
                folder, path.substring(path.indexOf('/') + 1), device.identity().efa());
    }

    private boolean isJudged(HostCounter counter) {
        Thresholds thresholds = poll.rules().thresholds();
        return counter.folder() != CounterFolder.DEVICE
                && !thresholds.isOff(counter.file())
                && (counter.counterClass() == CounterClass.LINK_ERROR
                        || CounterRules.isOfEfaPath(counter)
                        || thresholds.names(counter.file()));
    }

    private void addSaturated(List<Finding> found) {
        port.counters().values().forEach((counter, value) -> {
            if (isJudged(counter) && port.counters().isSaturated(counter)) {
                String text = counter.file() + " is stuck at its ceiling of " + value + ", so new errors cannot show";
                found.add(degraded(FindingKind.SATURATED, counter.file(), text));
            }
        });
    }

    private Optional<Finding> slowerLink() {
        PortMemory.Best best = memory.best();
        PortRate rate = port.rate().orElse(null);
        boolean narrower = rate != null && rate.lanes() > 0 && rate.lanes() < best.lanes();
        if (rate == null || (!narrower && rate.gigabits() >= best.gigabits())) {
            return Optional.empty();
        }
        String text = "the link runs at " + rate.label() + (narrower ? " on " + rate.lanes() + "X" : "")
                + ", and ran at " + PortRate.label(best.gigabits()) + (narrower ? " on " + best.lanes() + "X" : "")
                + " before";
        return Optional.of(degraded(FindingKind.LINK_DEGRADED, "", text));
    }

    private Finding degraded(FindingKind kind, String counter, String text) {
        return poll.finding(memory, kind, Health.DEGRADED, counter, text);
    }

    private Finding unreadable(String text) {
        return poll.finding(memory, FindingKind.UNREADABLE, Health.UNKNOWN, "", "could not be checked: " + text);
    }
}
