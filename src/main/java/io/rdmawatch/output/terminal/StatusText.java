package io.rdmawatch.output.terminal;

import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostStatus;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.owner.PodName;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.TreeMap;

/** One table of this host's ports, and the verdict under it. */
public final class StatusText {
    private static final String NOTHING = "-";
    private static final List<Column> COLUMNS = List.of(
            Column.whole("PORT"),
            Column.whole("STATE"),
            Column.number("Gb/s"),
            Column.number("ERRORS"),
            Column.whole("NETDEV/ENI"),
            Column.text("POD"),
            Column.whole("VERDICT"));
    private static final int POD = 5;

    private StatusText() {}

    public static void print(HostStatus status, PrintStream out, Screen screen) {
        var rows = new ArrayList<List<Cell>>();
        for (HostDevice device : status.host().devices()) {
            if (device.ports().isEmpty()) {
                rows.add(row(
                        status,
                        device,
                        List.of(device.name(), "Unread", NOTHING, NOTHING, ""),
                        Optional.of(Health.UNKNOWN)));
            }
            device.ports()
                    .forEach(port -> rows.add(row(
                            status,
                            device,
                            cellsOf(device, port),
                            status.verdict().healthOf(device, port))));
        }
        if (!rows.isEmpty()) {
            boolean pods = rows.stream().anyMatch(row -> !row.get(POD).text().equals(NOTHING));
            var table = new Table(pods ? COLUMNS : withoutPod(COLUMNS));
            rows.forEach(row -> table.add(pods ? row : withoutPod(row)));
            table.print(out, screen);
            out.println();
            InterfaceText.print(status.host(), out, screen);
            status.verdict().rolesIn(status.host()).forEach(role -> Prose.print(out, screen, "Role ", role));
            printPods(status, out, screen);
            if (hasErrors(status)) {
                Prose.print(
                        out,
                        screen,
                        "",
                        "ERRORS are totals since the counters were cleared; the verdict goes by increases.");
            }
        }
        VerdictText.print(status.verdict(), out, screen);
    }

    /** Down says too little: the physical state tells a missing cable from a port that was switched off. */
    static String stateOf(HostPort port) {
        return port.state() == PortState.DOWN && port.physicalState() == PhysicalState.DISABLED
                ? PhysicalState.DISABLED.label
                : port.state().label;
    }

    private static List<String> cellsOf(HostDevice device, HostPort port) {
        OptionalLong errors = HostStatus.errorsOf(port);
        return List.of(
                device.label(port),
                stateOf(port),
                port.capacity().map(rate -> rate.label().replace(" Gb/s", "")).orElse(NOTHING),
                errors.isPresent() ? Units.brief(errors.getAsLong()) : NOTHING,
                port.address().netdev());
    }

    /** The last of the texts is the netdev. An EFA has none, so its ENI shares that column. */
    private static List<Cell> row(HostStatus status, HostDevice device, List<String> texts, Optional<Health> health) {
        var cells = new ArrayList<>(
                texts.subList(0, texts.size() - 1).stream().map(Cell::of).toList());
        String attachment = (texts.getLast() + " " + status.owners().eniOf(device)).strip();
        cells.add(Cell.of(attachment.isEmpty() ? NOTHING : attachment));
        List<PodName> pods = status.owners().podsOf(device);
        cells.add(Cell.of(
                pods.isEmpty() ? NOTHING : pods.size() == 1 ? pods.getFirst().name() : pods.size() + " pods"));
        cells.add(health.map(level -> new Cell(level.wireName(), VerdictText.styleOf(level)))
                .orElse(Cell.of("unused")));
        return cells;
    }

    /** The table has no room for a pod's whole name. */
    private static void printPods(HostStatus status, PrintStream out, Screen screen) {
        var devicesByPod = new TreeMap<String, StringJoiner>(NameOrder::compare);
        for (HostDevice device : status.host().devices()) {
            status.owners()
                    .podsOf(device)
                    .forEach(pod -> devicesByPod
                            .computeIfAbsent(pod.label(), _ -> new StringJoiner(", "))
                            .add(device.name()));
        }
        devicesByPod.forEach((pod, devices) -> Prose.print(out, screen, "Pod ", pod + " holds " + devices + "."));
    }

    private static boolean hasErrors(HostStatus status) {
        return status.host().devices().stream()
                .flatMap(device -> device.ports().stream())
                .anyMatch(port -> HostStatus.errorsOf(port).orElse(0) != 0);
    }

    private static <T> List<T> withoutPod(List<T> cells) {
        var kept = new ArrayList<>(cells);
        kept.remove(POD);
        return kept;
    }
}
