package io.rdmawatch.report.verify;

import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.PortScheme;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.report.verify.PlannedEnd.State;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks the ends of a plan up on the fabric, under one reading of its ports. */
final class PlanLookup {
    private static final Pattern FIRST_CARD = Pattern.compile("(?:mlx4_|qib|hfi1_|mthca)0(?:/\\d)?");
    private static final Pattern NUMBERED_CARD = Pattern.compile("(?:mlx5_|hca-)\\d++");

    private final Topology topology;
    private final FabricNames names;
    private final PortScheme scheme;
    private final Map<String, String> adapters;
    private final Map<String, Long> recognised;
    private final Map<String, Integer> cablesByDevice = new HashMap<>();
    private final Map<String, PortText> texts = new HashMap<>();
    private final Map<String, PortId> madeUp = new HashMap<>();
    /** Those whose labels start with the chip, as 1/7 and 1/4/1 do. */
    private final Set<String> chipFirst = new HashSet<>();

    private long lastMadeUp;

    /**
     * @param adapters the fabric's name for each of the plan's host ports that has another
     * @param recognised the switch for each of the plan's names that no switch has
     */
    PlanLookup(
            Topology topology,
            FabricNames names,
            Plan plan,
            PortScheme scheme,
            Map<String, String> adapters,
            Map<String, Long> recognised) {
        this.topology = topology;
        this.names = names;
        this.scheme = scheme;
        this.adapters = adapters;
        this.recognised = recognised;
        plan.rows().stream().flatMap(row -> Stream.of(row.a(), row.b())).forEach(end -> {
            cablesByDevice.merge(end.device(), 1, Integer::sum);
            if (PortScheme.startsWithChip(textOf(end.port()).numbers())) {
                chipFirst.add(end.device());
            }
        });
    }

    List<PlannedCable> cables(List<Plan.Row> rows) {
        return rows.stream()
                .map(row -> PlannedCable.of(row, find(row.a()), find(row.b())))
                .toList();
    }

    /** How {@code --plan.adapters} writes a host's port. */
    static String adapterKey(String port) {
        PortText text = PortText.of(port);
        return text.isNumber() ? text.numbers().getFirst().toString() : text.rail();
    }

    private PlannedEnd find(Termination written) {
        String name = written.device();
        PortText text = textOf(written.port());
        boolean director = names.isDirector(name);
        PortText label = director ? text.onDirector() : text;
        Set<Long> switches = names.withGuid(name)
                .map(FabricDevice::guid)
                .or(() -> Optional.ofNullable(recognised.get(FabricNames.keyOf(name + label.module()))))
                .map(Set::of)
                .orElse(names.switches(name, label.module()));
        if (switches.size() == 1) {
            return onDevice(written, topology.device(switches.iterator().next()).orElseThrow(), label);
        }
        if (director || !switches.isEmpty()) {
            State state = !switches.isEmpty()
                    ? State.AMBIGUOUS
                    : label.module().isEmpty() ? State.NO_SUCH_PORT : State.NO_DEVICE;
            return absentSwitch(written, state, label);
        }
        return onHost(written, text);
    }

    private PlannedEnd onDevice(Termination written, FabricDevice device, PortText label) {
        // A saved list of ports may leave out those without a link.
        int highest = device.ports().isEmpty() ? 0 : device.ports().getLast().number();
        int port = label.numbers().isEmpty()
                ? 0
                : (device.kind() == NodeKind.SWITCH ? scheme : PortScheme.NUMBER)
                        .portOf(label.numbers(), highest, chipFirst.contains(written.device()));
        return port >= 1 && port <= highest
                ? present(written, topology.end(device, port))
                : absentSwitch(written, State.NO_SUCH_PORT, label);
    }

    private PlannedEnd absentSwitch(Termination written, State state, PortText label) {
        String device = written.device() + label.module().toUpperCase(Locale.ROOT);
        String port = label.numbers().isEmpty()
                ? written.port()
                : label.numbers().stream().map(String::valueOf).collect(Collectors.joining("/"));
        return absent(written, state, device, port, false);
    }

    /** The adapter's whole description may stand in either cell. */
    private PlannedEnd onHost(Termination written, PortText text) {
        String name = written.device();
        String port = written.port();
        int space = name.indexOf(' ');
        if (space > 0
                && text.isNumber()
                && isAdapter(textOf(name.substring(space + 1).strip()))) {
            port = name.substring(space + 1).strip()
                    + (text.numbers().getFirst() > 1 ? "/" + text.numbers().getFirst() : "");
            name = name.substring(0, space);
        }
        boolean described = port.regionMatches(true, 0, name + " ", 0, name.length() + 1);
        if (described) {
            port = port.substring(name.length()).strip();
        }
        PortText adapter = textOf(port);
        Host host = names.host(name).orElse(null);
        if (host == null) {
            if (described || isAdapter(adapter) || adapters.containsKey(adapter.rail())) {
                return absent(written, State.NO_DEVICE, Hostlist.withoutDomain(name), adapter.rail(), true);
            }
            return absentSwitch(written, adapter.numbers().isEmpty() ? State.FOREIGN_NAME : State.NO_DEVICE, adapter);
        }
        String rail =
                adapters.get(adapter.isNumber() ? adapter.numbers().getFirst().toString() : adapter.rail());
        boolean lone = host.cables().size() == 1 && cablesByDevice.getOrDefault(written.device(), 0) == 1;
        if (rail == null && adapter.isNumber()) {
            return lone
                    ? present(written, host.cables().getFirst().a())
                    : numbered(written, host, adapter.numbers().getFirst());
        }
        String wanted = Objects.requireNonNullElse(rail, adapter.rail());
        // ibdiagnet writes U1 for a host's first adapter, whatever its name.
        if (wanted.matches("hca-\\d{1,3}") && !names.isRail(wanted)) {
            return numbered(written, host, Integer.parseInt(wanted.substring(4)));
        }
        return named(written, host, wanted::equals, wanted, described || rail != null || isAdapter(adapter));
    }

    /** As in the Cable Validation Tool, 1 is mlx5_0. On the older cards, whose two ports have one name, 2 is the second port. */
    private PlannedEnd numbered(Termination written, Host host, int number) {
        List<String> rails = host.rails().stream().map(FabricNames::keyOf).toList();
        boolean modern = rails.stream().anyMatch(NUMBERED_CARD.asMatchPredicate());
        String modernName = "mlx5_" + (number - 1);
        return named(
                written,
                host,
                rail -> rail.equals(modernName)
                        || rail.equals("hca-" + number)
                        || (!modern
                                && FIRST_CARD.matcher(rail).matches()
                                && rail.endsWith(number == 1 ? "0" : "/" + number)),
                rails.stream().anyMatch(rail -> rail.startsWith("mlx5_")) ? modernName : Integer.toString(number),
                modern || rails.stream().anyMatch(FIRST_CARD.asMatchPredicate()));
    }

    private PlannedEnd named(Termination written, Host host, Predicate<String> fits, String rail, boolean isAdapter) {
        List<LinkEnd> ends = host.cables().stream()
                .map(Cable::a)
                .filter(end -> fits.test(FabricNames.keyOf(Wiring.railOf(end))))
                .toList();
        if (ends.size() == 1) {
            return present(written, ends.getFirst());
        }
        boolean ambiguous =
                !ends.isEmpty() || (host.cables().size() > 1 && host.rails().contains(""));
        return absent(
                written,
                ambiguous
                        ? State.AMBIGUOUS
                        : isAdapter && !host.rails().contains("") ? State.NO_ADAPTER : State.FOREIGN_NAME,
                host.name(),
                rail,
                true);
    }

    private boolean isAdapter(PortText text) {
        return text.looksLikeAdapter() || names.isRail(text.rail());
    }

    private static PlannedEnd present(Termination written, LinkEnd end) {
        Termination known = Wiring.terminationOf(end);
        return new PlannedEnd(
                written,
                State.PRESENT,
                end.id(),
                Optional.of(end),
                Faults.boxOf(end),
                known.device(),
                known.port(),
                Wiring.isNamed(end));
    }

    private PlannedEnd absent(Termination written, State state, String device, String port, boolean isHost) {
        String box = (isHost ? "host " : "absent ") + FabricNames.keyOf(device);
        // No cable ends on a port 0.
        PortId id = madeUp.computeIfAbsent(box + "\n" + FabricNames.keyOf(port), _ -> new PortId(++lastMadeUp, 0));
        return new PlannedEnd(written, state, id, Optional.empty(), box, device, port, isHost);
    }

    private PortText textOf(String port) {
        return texts.computeIfAbsent(port, PortText::of);
    }
}
