package io.rdmawatch.output.terminal;

import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.model.host.Qos;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** The settings and switch ports of this host's RoCE ports, side by side. */
final class InterfaceText {
    private static final String NOTHING = "-";

    private InterfaceText() {}

    /** Nothing on a host without such ports. */
    static void print(HostSnapshot host, PrintStream out, Screen screen) {
        var rows = new ArrayList<List<String>>();
        var problems = new ArrayList<String>();
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                for (NetInterface each : port.network().interfaces()) {
                    each.problem().ifPresent(problem -> problems.add(each.name() + ": " + problem));
                    if (port.address().isEthernet()) {
                        rows.add(cellsOf(device.label(port), port, each));
                    }
                }
            }
        }
        if (!rows.isEmpty()) {
            var columns = List.of(
                    Column.whole("PORT"),
                    Column.whole("INTERFACE"),
                    Column.number("MTU"),
                    Column.whole("PFC"),
                    Column.whole("TRUST"),
                    Column.number("GID"),
                    Column.text("SWITCH PORT"));
            int shown = columns.size()
                    - (rows.stream().allMatch(row -> row.getLast().equals(NOTHING)) ? 1 : 0);
            var table = new Table(columns.subList(0, shown));
            rows.forEach(row ->
                    table.add(row.subList(0, shown).stream().map(Cell::of).toList()));
            table.print(out, screen);
            out.println();
        }
        PortNetwork.hiddenIn(host).ifPresent(hidden -> problems.add(hidden + "; " + PortNetwork.HIDDEN_FIX));
        problems.forEach(problem -> Prose.print(out, screen, "Unread: ", problem + "."));
    }

    private static List<String> cellsOf(String label, HostPort port, NetInterface each) {
        return List.of(
                label,
                each.name(),
                each.mtu().isPresent() ? Integer.toString(each.mtu().getAsInt()) : NOTHING,
                each.qos()
                        .map(qos -> qos.lossless().isEmpty() ? "off" : qos.priorities())
                        .orElse(NOTHING),
                each.qos().map(Qos::trust).orElse(NOTHING),
                port.network()
                        .routableGid()
                        .map(gid -> Integer.toString(gid.index()))
                        .orElse(NOTHING),
                each.neighbor().map(far -> far.name() + " " + far.port()).orElse(NOTHING));
    }
}
