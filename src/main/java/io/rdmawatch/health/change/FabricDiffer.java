package io.rdmawatch.health.change;

import io.rdmawatch.health.CounterChange;
import io.rdmawatch.model.change.Comparison;
import io.rdmawatch.model.change.CounterDifference;
import io.rdmawatch.model.change.CounterDifference.Kind;
import io.rdmawatch.model.change.CounterDifference.Weight;
import io.rdmawatch.model.change.Place;
import io.rdmawatch.model.change.StateChange;
import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SubnetManager;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Compares two sweeps. It tells facts; {@code links --baseline} judges them. */
final class FabricDiffer {
    private final FabricSnapshot before;
    private final FabricSnapshot after;
    private final Changes changes = new Changes();

    FabricDiffer(FabricSnapshot before, FabricSnapshot after) {
        this.before = before;
        this.after = after;
    }

    Comparison compare() {
        changes.compare(Place.SUBNET, "master subnet manager", masterOf(before), masterOf(after));
        compareDevices();
        new CablingDiffer(before.topology(), after.topology(), changes).compare();
        int unread = 0;
        for (int row = 0; row < after.topology().rows(); row++) {
            int earlier = before.topology().rowOf(after.topology().idAt(row));
            if (earlier < 0) {
                continue;
            }
            compareCounters(earlier, row);
            boolean linked = before.topology().portAt(earlier).isLinked()
                    && after.topology().portAt(row).isLinked();
            unread += linked
                            && !(before.counters().hasAny(earlier)
                                    && after.counters().hasAny(row))
                    ? 1
                    : 0;
        }
        if (unread > 0) {
            changes.notes.add("Linked ports whose counters are missing on one side or both: " + unread + ".");
        }
        Stream.of(before, after)
                .filter(sweep -> sweep.discovery().errors() > 0)
                .findFirst()
                .ifPresent(sweep -> changes.notes.add("A discovery was incomplete, so what seems to have come or gone"
                        + " may only have been silent: " + sweep.discovery().problem()));
        return changes.over(Optional.of(Duration.between(before.takenAt(), after.takenAt())));
    }

    private void compareDevices() {
        for (FabricDevice then : before.topology().devices()) {
            Optional<FabricDevice> now = after.topology().device(then.guid());
            if (now.isPresent()) {
                Place place = Place.of(now.get(), 0);
                changes.compare(place, "name", then.name(), now.get().name());
                changes.compare(
                        place,
                        "LID",
                        String.valueOf(then.lid()),
                        String.valueOf(now.get().lid()));
            } else {
                changes.states.add(StateChange.vanished(Place.of(then, 0), kindOf(then), cabling(then, before)));
            }
        }
        for (FabricDevice now : after.topology().devices()) {
            if (before.topology().indexOf(now.guid()) < 0) {
                changes.states.add(StateChange.appeared(Place.of(now, 0), kindOf(now), cabling(now, after)));
            }
        }
    }

    private void compareCounters(int earlier, int row) {
        Place place = Place.of(
                after.topology().deviceAt(row), after.topology().portAt(row).number());
        for (FabricCounter counter : FabricCounter.ALL) {
            if (before.counters().has(earlier, counter) && after.counters().has(row, counter)) {
                long then = before.counters().get(earlier, counter);
                long now = after.counters().get(row, counter);
                CounterChange change = CounterChange.between(then, now);
                Changes.kindOf(change, after.counters().isSaturated(row, counter))
                        .ifPresent(kind -> changes.counters.add(new CounterDifference(
                                place,
                                counter.field,
                                kind,
                                then,
                                now,
                                change.amount(),
                                counter.scale,
                                weightOf(counter, kind))));
            }
        }
        changes.transfer(
                place,
                bytes(earlier, row, FabricCounter.TRANSMIT_DATA),
                bytes(earlier, row, FabricCounter.RECEIVE_DATA));
    }

    private OptionalLong bytes(int earlier, int row, FabricCounter data) {
        if (!before.counters().has(earlier, data)
                || !after.counters().has(row, data)
                || after.counters().isSaturated(row, data)) {
            return OptionalLong.empty();
        }
        return Changes.rise(
                OptionalLong.of(before.counters().get(earlier, data) * data.scale),
                OptionalLong.of(after.counters().get(row, data) * data.scale));
    }

    private static Weight weightOf(FabricCounter counter, Kind kind) {
        return switch (counter) {
            // One counter stands for the reset of all the traffic.
            case TRANSMIT_DATA -> kind == Kind.RESET ? Weight.NOTABLE : Weight.ROUTINE;
            case RECEIVE_DATA,
                    TRANSMIT_PACKETS,
                    RECEIVE_PACKETS,
                    UNICAST_TRANSMIT_PACKETS,
                    UNICAST_RECEIVE_PACKETS,
                    MULTICAST_TRANSMIT_PACKETS,
                    MULTICAST_RECEIVE_PACKETS,
                    TRANSMIT_WAIT,
                    FEC_CORRECTED_BLOCKS -> Weight.ROUTINE;
            case TRANSMIT_DISCARDS, VL15_DROPPED, QP1_DROPPED, TRANSMIT_CONSTRAINT_ERRORS, RECEIVE_CONSTRAINT_ERRORS ->
                Weight.NOTABLE;
            default -> Weight.ERROR;
        };
    }

    private static String kindOf(FabricDevice device) {
        return device.kind().name().toLowerCase(Locale.ROOT);
    }

    private static String cabling(FabricDevice device, FabricSnapshot sweep) {
        List<PortId> peers = device.ports().stream()
                .flatMap(port -> Stream.ofNullable(port.peer()))
                .toList();
        return peers.size() == 1
                ? "on "
                        + CablingDiffer.placeOf(peers.getFirst(), sweep.topology())
                                .label()
                : "with " + peers.size() + " links";
    }

    private static String masterOf(FabricSnapshot sweep) {
        return switch (sweep.subnetManager()) {
            case SubnetManager.Unknown _ -> "";
            case SubnetManager.Missing _ -> "none";
            case SubnetManager.Master master -> Guid.text(master.guid());
        };
    }
}
