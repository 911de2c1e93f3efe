package io.rdmawatch.app.doctor;

import io.rdmawatch.model.Diagnosis;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether the ports' network interfaces, their modules and lldpd, can be asked. */
final class InterfaceDoctor {
    private static final String NETDEV = "netdev";
    private static final String MODULES = "modules";
    private static final String LLDP = "lldp";

    private InterfaceDoctor() {}

    static List<Diagnosis> statistics(HostSnapshot host, boolean asked) {
        if (!asked) {
            return List.of(Diagnosis.off(NETDEV, "not read with --no-collector.netdev"));
        }
        var found = new ArrayList<Diagnosis>();
        var read = new ArrayList<String>();
        var unknown = new ArrayList<String>();
        for (HostPort port :
                host.ports().filter(port -> !port.network().hidden()).toList()) {
            for (NetInterface each : port.network().interfaces()) {
                if (each.problem().isPresent()) {
                    found.add(Diagnosis.warning(
                            NETDEV,
                            each.name() + ": " + each.problem().get(),
                            "look in the kernel log for its driver's messages, and try 'ethtool -S " + each.name()
                                    + "'"));
                } else {
                    boolean known = port.counters().values().keySet().stream()
                            .anyMatch(counter -> counter.member().equals(each.memberName())
                                    && EthernetCatalogue.row(counter.file()).isPresent());
                    (known ? read : unknown).add(each.name());
                }
            }
        }
        if (!read.isEmpty()) {
            found.addFirst(Diagnosis.ok(NETDEV, "read the statistics of " + String.join(", ", read)));
        }
        if (!unknown.isEmpty()) {
            found.add(Diagnosis.ok(
                    NETDEV,
                    "the driver of " + Wording.list(unknown)
                            + " has no statistics that a rule knows; link state and settings are judged"));
        }
        PortNetwork.hiddenIn(host)
                .ifPresent(hidden -> found.add(Diagnosis.warning(
                        NETDEV, hidden, PortNetwork.HIDDEN_FIX + "; a pod that holds an interface hides it too")));
        return found;
    }

    /** Nothing where no driver reads modules. */
    static List<Diagnosis> modules(HostSnapshot host) {
        if (host.interfaces().flatMap(each -> each.module().stream()).anyMatch(ModuleReading::lacksCapability)) {
            return List.of(Diagnosis.off(MODULES, "not read without CAP_NET_ADMIN; " + ModuleReading.CAPABILITY_FIX));
        }
        var found = new ArrayList<Diagnosis>();
        var read = new ArrayList<String>();
        for (NetInterface each : host.interfaces().toList()) {
            each.module().flatMap(ModuleReading::transceiver).ifPresent(_ -> read.add(each.name()));
            each.module()
                    .flatMap(ModuleReading::problem)
                    .filter(_ -> !each.isDown())
                    .ifPresent(problem -> found.add(Diagnosis.warning(
                            MODULES, each.name() + ": " + problem, "try 'ethtool -m " + each.name() + "'")));
        }
        if (!read.isEmpty()) {
            found.addFirst(Diagnosis.ok(MODULES, "read those of " + String.join(", ", read)));
        }
        return found;
    }

    /** Nothing on a host that has no RoCE port, unless it is asked for. */
    static List<Diagnosis> lldp(HostSnapshot host, boolean asked, Optional<OperatorException> failure) {
        List<NetInterface> interfaces = host.ports()
                .filter(port -> port.address().isEthernet())
                .flatMap(port -> port.network().interfaces().stream())
                .toList();
        if (interfaces.isEmpty()) {
            return asked ? List.of(Diagnosis.off(LLDP, "no RoCE port's interface can be seen")) : List.of();
        }
        if (!asked) {
            return List.of(Diagnosis.off(LLDP, "switch ports are not named without --collector.lldp"));
        }
        if (failure.isPresent()) {
            return List.of(
                    Diagnosis.problem(
                            LLDP,
                            String.valueOf(failure.get().getMessage()),
                            "install and start lldpd, and let this user run lldpctl and open its socket; the unit's drop-in is examples/lldp.conf"));
        }
        var found = new ArrayList<Diagnosis>();
        interfaces.forEach(each -> each.neighbor()
                .ifPresent(far -> found.add(Diagnosis.ok(LLDP, each.name() + " is cabled to " + far.label()))));
        List<String> alone = interfaces.stream()
                .filter(each -> each.neighbor().isEmpty() && !each.isDown())
                .map(NetInterface::name)
                .toList();
        if (!alone.isEmpty()) {
            found.add(Diagnosis.warning(
                    LLDP,
                    "lldpd knows no single switch port for " + Wording.list(alone),
                    "turn LLDP on at the switch, and off in the adapter's firmware, whose own agent keeps the frames"));
        }
        return found;
    }
}
