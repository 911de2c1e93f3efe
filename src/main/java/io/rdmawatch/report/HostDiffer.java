package io.rdmawatch.report;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.change.Comparison;
import io.rdmawatch.model.change.CounterDifference;
import io.rdmawatch.model.change.CounterDifference.Kind;
import io.rdmawatch.model.change.CounterDifference.Weight;
import io.rdmawatch.model.change.Place;
import io.rdmawatch.model.change.StateChange;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.PortDelta;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.model.host.PortRate;
import io.rdmawatch.model.host.Qos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Compares two states of a host. */
final class HostDiffer {
    /** Ways to know a device again, the surest first. Names move when a device before them is missing. */
    private static final List<Function<HostDevice, String>> IDENTITIES =
            List.of(HostDiffer::guidOf, device -> device.identity().pciAddress(), HostDevice::name);

    private static final List<Map.Entry<String, Function<NetInterface, Optional<String>>>> SETTINGS = List.of(
            Map.entry("carrier", each -> each.link().map(up -> up ? "up" : "down")),
            Map.entry(
                    "MTU",
                    each -> each.mtu().stream().mapToObj(Integer::toString).findFirst()),
            Map.entry(
                    "PFC priorities",
                    each -> each.qos().map(qos -> qos.lossless().isEmpty() ? "none" : qos.priorities())),
            Map.entry("trust", each -> each.qos().map(Qos::trust)),
            Map.entry(
                    "module",
                    each -> each.module().flatMap(ModuleReading::transceiver).map(Transceiver::serialNumber)));

    private final HostSnapshot before;
    private final HostSnapshot after;
    private final boolean pasted;

    /** A paste holds only a part of what a snapshot does, so between the two nothing appears or vanishes. */
    private final boolean alike;

    private final boolean rebooted;
    private final Changes changes = new Changes();

    HostDiffer(HostSnapshot before, boolean beforeIsPasted, HostSnapshot after, boolean afterIsPasted) {
        this.before = beforeIsPasted && !afterIsPasted ? PastedInterfaces.placed(before, after) : before;
        this.after = afterIsPasted && !beforeIsPasted ? PastedInterfaces.placed(after, before) : after;
        this.pasted = beforeIsPasted || afterIsPasted;
        this.alike = beforeIsPasted == afterIsPasted;
        this.rebooted = differ(before.machine().bootId(), after.machine().bootId());
    }

    Comparison compare() {
        Map<String, HostDevice> earlier = pairs();
        for (HostDevice device : after.devices()) {
            HostDevice then = earlier.get(device.name());
            if (then != null) {
                compare(then, device);
            } else if (alike && !before.excluded().contains(device.name())) {
                changes.states.add(StateChange.appeared(Place.of(device), "device", ""));
            }
        }
        for (HostDevice device : before.devices()) {
            if (alike && !earlier.containsValue(device) && !after.excluded().contains(device.name())) {
                changes.states.add(StateChange.vanished(Place.of(device), "device", ""));
            }
        }
        if (!alike && earlier.isEmpty()) {
            throw new OperatorException(
                    "the paste and the snapshot have no device in common; take both on one host, and keep the line of 'ethtool -S NAME' above its output");
        }
        addNotes();
        return changes.over(
                pasted ? Optional.empty() : Optional.of(Duration.between(before.takenAt(), after.takenAt())));
    }

    private void addNotes() {
        String was = before.machine().hostname();
        String is = after.machine().hostname();
        if (rebooted) {
            changes.notes.add(
                    differ(was, is)
                            ? "These are two hosts, " + was + " and " + is
                                    + ", so one's counters do not go on from the other's."
                            : "The host was rebooted in between, so its counters began again.");
        }
        if (!alike) {
            changes.notes.add("Only the counters that both sides hold are compared.");
        }
        List<Kind> kinds =
                changes.counters.stream().map(CounterDifference::kind).toList();
        if (pasted && kinds.contains(Kind.RESET) && !kinds.contains(Kind.ROSE)) {
            changes.notes.add(
                    "Every counter that changed decreased. If nothing was reset, name the earlier file first.");
        }
    }

    /** The earlier devices, by their later names. */
    private Map<String, HostDevice> pairs() {
        var pairs = new HashMap<String, HostDevice>();
        var unpaired = new ArrayList<>(before.devices());
        for (Function<HostDevice, String> identity : IDENTITIES) {
            Map<String, List<HostDevice>> known = unpaired.stream().collect(Collectors.groupingBy(identity));
            Map<String, List<HostDevice>> later = after.devices().stream()
                    .filter(device -> !pairs.containsKey(device.name()))
                    .collect(Collectors.groupingBy(identity));
            later.forEach((key, devices) -> {
                List<HostDevice> matches = known.getOrDefault(key, List.of());
                if (!key.isEmpty() && matches.size() == 1 && devices.size() == 1) {
                    pairs.put(devices.getFirst().name(), matches.getFirst());
                    unpaired.remove(matches.getFirst());
                }
            });
        }
        return pairs;
    }

    private void compare(HostDevice then, HostDevice now) {
        Place place = Place.of(now);
        changes.compare(place, StateChange.Kind.MOVED, "name", then.name(), now.name());
        changes.compare(
                place,
                StateChange.Kind.MOVED,
                "PCI address",
                then.identity().pciAddress(),
                now.identity().pciAddress());
        changes.compare(place, "GUID", guidOf(then), guidOf(now));
        changes.compare(
                place, "firmware", then.identity().firmware(), now.identity().firmware());
        changes.compare(place, "PCIe link", then.pcie().label(), now.pcie().label());
        if (!then.attempt().isOk() || !now.attempt().isOk()) {
            Attempt failure = now.attempt().isOk() ? then.attempt() : now.attempt();
            changes.notes.add(now.name() + " could not be read, so its ports are not compared: " + failure.problem());
            return;
        }
        compare(place, then.counters(), now.counters());
        for (HostPort port : now.ports()) {
            Optional<HostPort> earlier = then.port(port.number());
            if (earlier.isPresent()) {
                compare(Place.of(now, port), earlier.get(), port);
            } else if (alike) {
                changes.states.add(StateChange.appeared(Place.of(now, port), "port", ""));
            }
        }
        then.ports().stream()
                .filter(port -> alike && now.port(port.number()).isEmpty())
                .forEach(port -> changes.states.add(StateChange.vanished(Place.of(then, port), "port", "")));
    }

    private void compare(Place place, HostPort then, HostPort now) {
        if (!pasted) {
            changes.compare(place, "state", then.state().label, now.state().label);
            changes.compare(place, "physical state", then.physicalState().label, now.physicalState().label);
            changes.compare(place, "rate", rateOf(then), rateOf(now));
            changes.compare(place, "LID", lidOf(then), lidOf(now));
            changes.compare(
                    place, "netdev", then.address().netdev(), now.address().netdev());
            compare(place, then.network(), now.network());
        }
        compare(place, then.counters(), now.counters());
        if (!rebooted) {
            changes.transfer(place, new PortDelta(then.counters(), now.counters()));
        }
    }

    /** What one side did not read is not compared. */
    private void compare(Place place, PortNetwork then, PortNetwork now) {
        if (!then.gids().isEmpty() && !now.gids().isEmpty()) {
            changes.compare(place, "RoCE v2 GID", gidOf(then), gidOf(now));
        }
        for (NetInterface later : now.interfaces()) {
            String of = later.member() ? " of " + later.name() : "";
            for (NetInterface earlier : then.interfaces()) {
                if (earlier.memberName().equals(later.memberName())) {
                    SETTINGS.forEach(setting -> changes.compare(
                            place,
                            setting.getKey() + of,
                            setting.getValue().apply(earlier).orElse(""),
                            setting.getValue().apply(later).orElse("")));
                    changes.compare(
                            place,
                            StateChange.Kind.MOVED,
                            "switch port" + of,
                            earlier.neighbor().map(Neighbor::label).orElse(""),
                            later.neighbor().map(Neighbor::label).orElse(""));
                }
            }
        }
    }

    private static String gidOf(PortNetwork network) {
        return network.routableGid()
                .map(gid -> gid.address() + " at index " + gid.index())
                .orElse("none");
    }

    /** By path: a paste may be too short to tell which driver's row a name has. */
    private void compare(Place place, HostCounters then, HostCounters now) {
        var laterRows = new HashMap<String, Counter>();
        now.values().keySet().forEach(counter -> laterRows.put(counter.path(), counter));
        var earlier = new LinkedHashMap<Counter, Long>();
        then.values().forEach((counter, value) -> earlier.put(laterRows.getOrDefault(counter.path(), counter), value));
        var port = new PortDelta(new HostCounters(earlier, then.unreadable()), now);
        now.values().forEach((counter, value) -> {
            Long before = earlier.remove(counter);
            if (before != null) {
                compare(place, counter, before, value, port);
            } else if (alike && isCount(counter) && bothHave(counter, then)) {
                add(place, counter, Kind.APPEARED, 0, value, 0);
            }
        });
        earlier.forEach((counter, value) -> {
            if (alike && isCount(counter) && bothHave(counter, now)) {
                add(place, counter, Kind.VANISHED, value, 0, 0);
            }
        });
    }

    private void compare(Place place, Counter counter, long then, long now, PortDelta port) {
        if (counter.isGauge() && then != now) {
            add(place, counter, Kind.CHANGED, then, now, 0);
        } else if (!counter.isGauge() && rebooted && then != 0) {
            add(place, counter, Kind.RESET, then, now, 0);
        } else {
            port.of(counter)
                    .ifPresent(delta -> Changes.kindOf(delta)
                            .ifPresent(kind -> add(place, counter, kind, then, now, delta.increase())));
        }
    }

    private void add(Place place, Counter counter, Kind kind, long then, long now, long increase) {
        // A reset of the traffic is how a reload of the driver shows.
        boolean reloaded = kind == Kind.RESET && counter.traffic() != null && !rebooted;
        Weight weight = Weight.of(counter, counter.isRoutine() && !reloaded);
        changes.counters.add(new CounterDifference(
                place,
                counter.label(),
                kind,
                then,
                now,
                increase,
                counter.scale(),
                weight,
                counter.counterClass() != CounterClass.UNKNOWN));
    }

    /** An older release, or a container, reads no statistics of an interface at all. */
    private static boolean bothHave(Counter counter, HostCounters other) {
        return counter.folder() != CounterFolder.ETHERNET
                || other.values().keySet().stream().anyMatch(each -> each.folder() == CounterFolder.ETHERNET);
    }

    /** {@code lifespan} stands among the counters in sysfs, but not in the output of {@code rdma}. */
    private static boolean isCount(Counter counter) {
        return counter.counterClass() != CounterClass.SETTING;
    }

    private static String guidOf(HostDevice device) {
        return device.identity().efa() || device.identity().guid().equals(Guid.text(0))
                ? ""
                : device.identity().guid();
    }

    private static String rateOf(HostPort port) {
        return port.linkRate().map(PortRate::label).orElse("");
    }

    private static String lidOf(HostPort port) {
        return port.isActive() && port.address().lid() != 0
                ? String.valueOf(port.address().lid())
                : "";
    }

    private static boolean differ(String first, String second) {
        return !first.isEmpty() && !second.isEmpty() && !first.equals(second);
    }
}
