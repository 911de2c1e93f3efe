package io.rdmawatch.health.node;

import io.rdmawatch.health.ModuleAlarm;
import io.rdmawatch.health.SignalRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PcieLink;
import io.rdmawatch.model.host.PortRate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The findings that last exactly as long as what causes them. */
record PortConditions(NodePoll poll, HostPortState state, HostDevice device, HostPort port) {
    /** In GT/s. A link that saves power drops to it. */
    private static final double IDLE_PCIE_SPEED = 2.5;

    /** For a port that the default rules cover. {@code busy} says whether it carried traffic since the last poll. */
    List<Finding> findings(boolean busy) {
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
        unreadableCounters().or(this::unreadableStatistics).ifPresent(found::add);
        ipoibDown().ifPresent(found::add);
        moduleAlarm().ifPresent(found::add);
        addSaturated(found);
        slowerLink().ifPresent(found::add);
        String pcie = worsePcieLink(busy);
        if (!pcie.isEmpty()) {
            found.add(degraded(FindingKind.PCIE_DEGRADED, "", pcie));
        }
        return found;
    }

    /** The best so far, with this reading. An EFA's rate is a figure of its driver, not of a link. */
    static HostPortState.Best best(HostPortState.Best before, HostDevice device, HostPort port) {
        PortRate rate = port.capacity().orElse(new PortRate(0, 0, ""));
        boolean firstPort = device.ports().getFirst().number() == port.number();
        return new HostPortState.Best(
                device.identity().efa() ? 0 : Math.max(before.gigabits(), rate.gigabits()),
                port.address().isInfiniBand() ? Math.max(before.lanes(), rate.lanes()) : 0,
                firstPort ? Math.max(before.pcieLanes(), device.pcie().width()) : 0);
    }

    private Finding waitingForSubnetManager() {
        String text = "the link is up, but port " + port.number() + " waits in " + port.state().label
                + " for a subnet manager";
        return poll.booting() && (poll.rebooted() || !state.expected())
                ? poll.finding(state, FindingKind.STARTING, Health.UNKNOWN, "", text)
                : degraded(FindingKind.NO_SUBNET_MANAGER, "", text);
    }

    /** Counters that a rule needs and that gave no number, though they should or once did. */
    private Optional<Finding> unreadableCounters() {
        var names = new TreeSet<String>();
        for (Counter counter : port.counters().unreadable()) {
            if (isJudged(counter)) {
                names.add(counter.file());
            }
        }
        state.counters()
                .forEach((key, baseline) -> CounterCatalogue.byKey(
                                key, device.identity().efa())
                        .filter(counter -> baseline.current()
                                && !port.counters().values().containsKey(counter)
                                && isJudged(counter))
                        .ifPresent(counter -> names.add(counter.file())));
        if (!names.isEmpty()) {
            return Optional.of(unreadable(String.join(", ", names) + " cannot be read"));
        }
        boolean blindEfa = device.identity().efa() && port.counters().values().isEmpty();
        boolean startedToRefuse = device.restricted()
                && state.counters().keySet().stream()
                        .anyMatch(key -> key.startsWith(CounterFolder.COUNTERS.directory + "/"));
        return blindEfa || startedToRefuse
                ? Optional.of(unreadable("its error counters cannot be read"))
                : Optional.empty();
    }

    /** Only where the operator has made the verdict depend on them. */
    private Optional<Finding> unreadableStatistics() {
        Thresholds thresholds = poll.rules().thresholds();
        if (!thresholds.netdevDrains()
                && thresholds.byCounter().keySet().stream()
                        .noneMatch(name -> EthernetCatalogue.row(name).isPresent())) {
            return Optional.empty();
        }
        return port.network().interfaces().stream()
                .flatMap(each -> each
                        .problem()
                        .or(() -> Optional.of("it is in another network namespace")
                                .filter(_ -> port.network().hidden()))
                        .map(problem -> unreadable(each.name() + ": " + problem))
                        .stream())
                .findFirst();
    }

    /** Jobs start, and storage is often reached, over IPoIB. A port that was down itself explains it. */
    private Optional<Finding> ipoibDown() {
        return port.network().interfaces().stream()
                .filter(each -> each.isDown()
                        && state.interfaces().ipoibWasUp()
                        && port.isActive()
                        && state.up()
                        && !poll.booting())
                .map(each -> degraded(
                        FindingKind.IPOIB_DOWN,
                        "",
                        "its IPoIB interface " + each.name() + " is down, and was up before"))
                .findFirst();
    }

    /** One finding, also where both members of a bond have an alarm. */
    private Optional<Finding> moduleAlarm() {
        var texts = new StringJoiner("; ");
        var actions = new StringJoiner(" ");
        for (NetInterface each : port.network().interfaces()) {
            var seat = new ModuleAlarm.Seat(
                    each.name(),
                    "this host",
                    () -> "the module in "
                            + each.neighbor().map(Neighbor::label).orElse("the switch"));
            each.module()
                    .flatMap(ModuleReading::transceiver)
                    .flatMap(module -> ModuleAlarm.of(module, !each.isDown(), seat))
                    .ifPresent(alarm -> {
                        texts.add("in " + each.name() + ", " + alarm.text());
                        actions.add(alarm.action());
                    });
        }
        return texts.length() == 0
                ? Optional.empty()
                : Optional.of(
                        degraded(FindingKind.MODULE_ALARM, "", texts.toString()).withAction(actions.toString()));
    }

    /** An interface takes its counters along into a pod. */
    private boolean isJudged(Counter counter) {
        return counter.folder() != CounterFolder.DEVICE
                && !counter.isOfInterface()
                && SignalRules.needs(poll.rules().thresholds(), counter);
    }

    private void addSaturated(List<Finding> found) {
        port.counters().values().forEach((counter, value) -> {
            if (isJudged(counter) && port.counters().isSaturated(counter)) {
                String text = counter.file() + " is saturated at " + value + " and cannot count new errors";
                found.add(degraded(FindingKind.SATURATED, counter.file(), text));
            }
        });
    }

    private Optional<Finding> slowerLink() {
        HostPortState.Best best = state.best();
        PortRate rate = BondRules.hasFaultyMember(port) ? null : port.capacity().orElse(null);
        boolean narrower = rate != null && rate.lanes() > 0 && rate.lanes() < best.lanes();
        if (rate == null || (!narrower && rate.gigabits() >= best.gigabits())) {
            return Optional.empty();
        }
        String text = "the link runs at " + rate.label() + (narrower ? " on " + rate.lanes() + "X" : "")
                + ", and ran at " + PortRate.label(best.gigabits()) + (narrower ? " on " + best.lanes() + "X" : "")
                + " before";
        return Optional.of(degraded(FindingKind.LINK_DEGRADED, "", text));
    }

    /** Empty if it is as good as it has been, and as both the card and its slot allow. An EFA's slot is virtual. */
    private String worsePcieLink(boolean busy) {
        PcieLink link = device.pcie();
        if (link.width() > 0 && link.width() < state.best().pcieLanes()) {
            return "the PCIe slot runs at x" + link.width() + ", and ran at x"
                    + state.best().pcieLanes() + " before";
        }
        int width = Math.min(link.maxWidth(), device.function().slotWidth());
        double speed = Math.min(link.maxSpeed(), device.function().slotSpeed());
        boolean narrow = link.width() > 0 && link.width() < width;
        boolean slow = link.speed() > 0 && link.speed() < speed && (busy || link.speed() > IDLE_PCIE_SPEED);
        if (device.identity().efa() || (!narrow && !slow)) {
            return "";
        }
        return "the PCIe link runs at " + (narrow ? "x" + link.width() : PcieLink.label(link.speed()))
                + ", and both the card and its slot allow " + (narrow ? "x" + width : PcieLink.label(speed));
    }

    private Finding degraded(FindingKind kind, String counter, String text) {
        return poll.finding(state, kind, Health.DEGRADED, counter, text);
    }

    private Finding unreadable(String text) {
        return poll.finding(state, FindingKind.UNREADABLE, Health.UNKNOWN, "", "could not be checked: " + text);
    }
}
