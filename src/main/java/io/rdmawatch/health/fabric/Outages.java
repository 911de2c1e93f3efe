package io.rdmawatch.health.fabric;

import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.links.FabricFinding;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkEnd;
import io.rdmawatch.model.links.LinkFinding;
import io.rdmawatch.model.links.LinkFindingKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Links that went down together, with one cause: a switch that is gone, or a host that is off. */
final class Outages {
    private final List<FabricFinding> findings = new ArrayList<>();
    private final Set<PortId> explained = new HashSet<>();

    Outages(List<CableView> cables, Topology topology) {
        var bySwitch = new LinkedHashMap<Long, List<Loss>>();
        var byHost = new LinkedHashMap<String, List<Loss>>();
        for (CableView cable : cables) {
            for (EndView end : cable.ends()) {
                if (!cable.isUp() && topology.indexOf(end.end().guid()) < 0) {
                    List<Loss> group = end.end().kind() == NodeKind.SWITCH
                            ? bySwitch.computeIfAbsent(end.end().guid(), _ -> new ArrayList<>())
                            : byHost.computeIfAbsent(end.end().host(), _ -> new ArrayList<>());
                    group.add(new Loss(cable, end.end(), cable.opposite(end).end()));
                }
            }
        }
        bySwitch.values().forEach(this::judgeSwitch);
        byHost.remove("");
        if (!byHost.isEmpty()) {
            topology.devices()
                    .forEach(device -> byHost.remove(LinkEnd.of(device, 0).host()));
        }
        byHost.forEach(this::judgeHost);
    }

    /** A cable whose end {@code gone} has left the fabric. */
    private record Loss(CableView cable, LinkEnd gone, LinkEnd far) {
        boolean isSeenDown() {
            return cable.state() == Link.State.DOWN;
        }
    }

    List<FabricFinding> findings() {
        return findings;
    }

    boolean explains(CableView cable) {
        return explained.contains(cable.a().end().id());
    }

    /** With one link down it may be that cable; with none, the switch lies behind something else that is gone. */
    private void judgeSwitch(List<Loss> losses) {
        long down = losses.stream().filter(Loss::isSeenDown).count();
        if (down < 2) {
            return;
        }
        List<String> hosts = losses.stream()
                .map(loss -> loss.far().host())
                .filter(host -> !host.isEmpty())
                .distinct()
                .toList();
        String text = "The switch is gone: all " + down + " of its links to the rest of the fabric are down"
                + (hosts.isEmpty() ? "." : ", which cuts off " + Hostlist.format(hosts) + ".");
        explain(
                losses,
                new FabricFinding(
                        losses.getFirst().gone().wholeDevice(),
                        hosts,
                        LinkFinding.of(
                                        LinkFindingKind.SWITCH_GONE,
                                        Health.UNHEALTHY,
                                        text,
                                        "Check the switch's power and its log. Its cables are not at fault.")
                                .weighing((double) down)));
    }

    private void judgeHost(String host, List<Loss> losses) {
        if (losses.stream().filter(Loss::isSeenDown).count() < 2) {
            return;
        }
        LinkEnd first = Collections.min(
                        losses, Comparator.comparing(loss -> loss.gone().id()))
                .gone();
        explain(
                losses,
                new FabricFinding(
                        new LinkEnd(first.kind(), host, first.guid(), 0, first.lid()),
                        List.of(host),
                        LinkFinding.of(
                                        LinkFindingKind.HOST_OFF,
                                        Health.DEGRADED,
                                        "All " + losses.size()
                                                + " links of the host are gone together, so it is off or booting.",
                                        "Check the host's power and console. Its cables are not at fault.")
                                .draining(true)));
    }

    private void explain(List<Loss> losses, FabricFinding finding) {
        findings.add(finding);
        losses.forEach(loss -> explained.add(loss.cable().a().end().id()));
    }
}
