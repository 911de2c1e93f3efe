package io.rdmawatch.report.verify;

import io.rdmawatch.report.verify.PlannedEnd.State;
import java.util.HashSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** Where a plan numbers the ports of hosts as it does those of switches, tells which absent devices are hosts. */
final class AbsentHosts {
    private AbsentHosts() {}

    /** It is a host if it is cabled to none, and has only ports that hosts on the fabric have too. */
    static List<PlannedCable> marked(List<PlannedCable> cables) {
        var hostPorts = new HashSet<String>();
        cables.stream()
                .map(PlannedCable::a)
                .filter(PlannedEnd::isHost)
                .forEach(end -> hostPorts.add(end.written().port()));
        var switches = new HashSet<String>();
        for (PlannedCable cable : cables) {
            cable.ends().stream()
                    .filter(end -> end.is(State.NO_DEVICE)
                            && (cable.opposite(end).isHost()
                                    || !hostPorts.contains(end.written().port())))
                    .forEach(end -> switches.add(end.box()));
        }
        UnaryOperator<PlannedEnd> mark = end -> !end.is(State.NO_DEVICE) || switches.contains(end.box())
                ? end
                : new PlannedEnd(
                        end.written(), end.state(), end.id(), end.found(), end.box(), end.device(), end.port(), true);
        return cables.stream()
                .map(cable -> PlannedCable.of(cable.row(), mark.apply(cable.a()), mark.apply(cable.b())))
                .toList();
    }
}
