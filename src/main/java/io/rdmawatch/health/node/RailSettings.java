package io.rdmawatch.health.node;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.host.Gid;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.model.host.Qos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Compares the settings and the cabling of like RoCE rails. Sites differ in all of these, so a host is compared only with itself. */
record RailSettings(List<SeenPort> rails, Reporter reporter) {
    interface Reporter {
        void add(SeenPort port, FindingKind kind, String text);
    }

    void judge() {
        List<SeenPort> up = rails.stream()
                .filter(rail -> rail.port().address().isEthernet()
                        && rail.port().isActive()
                        && !networkOf(rail).interfaces().isEmpty())
                .toList();
        if (up.size() < 2) {
            return;
        }
        compare(
                up,
                FindingKind.MTU_MISMATCH,
                each -> each.mtu().stream().boxed().findFirst(),
                Comparator.<Integer>naturalOrder(),
                mtu -> "MTU " + mtu);
        compare(
                up,
                FindingKind.PFC_MISMATCH,
                NetInterface::qos,
                Comparator.comparingInt((Qos qos) -> qos.lossless().size())
                        .thenComparing(Qos::trustsDscp)
                        .thenComparing(Qos::priorities),
                qos -> qos.pfc() + " with trust " + qos.trust());
        judgeGids(up);
        if (up.size() == rails.size()) {
            judgeSwitches(up);
        }
    }

    private <T> void compare(
            List<SeenPort> up,
            FindingKind kind,
            Function<NetInterface, Optional<T>> setting,
            Comparator<T> better,
            Function<T, String> words) {
        Majority.usual(
                        up.stream()
                                .flatMap(rail -> networkOf(rail).interfaces().stream())
                                .flatMap(each -> setting.apply(each).stream())
                                .toList(),
                        better)
                .ifPresent(usual -> up.forEach(rail -> networkOf(rail).interfaces().stream()
                        .filter(each -> !setting.apply(each).orElse(usual).equals(usual))
                        .findFirst()
                        .ifPresent(odd -> reporter.add(
                                rail,
                                kind,
                                odd.name() + " has "
                                        + words.apply(setting.apply(odd).orElseThrow()) + ", and like rails have "
                                        + words.apply(usual)))));
    }

    /** A launcher that pins the index gives one for all rails. */
    private void judgeGids(List<SeenPort> up) {
        List<Integer> indexes = up.stream()
                .flatMap(rail -> networkOf(rail).routableGid().stream())
                .map(Gid::index)
                .toList();
        Majority.usual(indexes, Comparator.<Integer>reverseOrder()).ifPresent(usual -> {
            for (SeenPort rail : up) {
                Gid gid = networkOf(rail).routableGid().orElse(null);
                if (gid == null && 2 * indexes.size() >= up.size()) {
                    reporter.add(
                            rail,
                            FindingKind.NO_ROUTABLE_GID,
                            "it has no routable RoCE v2 GID, and like rails have one at index " + usual);
                } else if (gid != null && gid.index() != usual) {
                    reporter.add(
                            rail,
                            FindingKind.GID_MISMATCH,
                            "its RoCE v2 GID for " + gid.address() + " is at index " + gid.index()
                                    + ", and like rails have theirs at " + usual);
                }
            }
        });
    }

    /** Only where every rail has one cable whose switch is known: rails that are cabled in pairs look alone when one is missing. */
    private void judgeSwitches(List<SeenPort> up) {
        var bySwitch = new LinkedHashMap<String, List<SeenPort>>();
        for (SeenPort rail : up) {
            List<NetInterface> cables = networkOf(rail).interfaces();
            Optional<Neighbor> far =
                    cables.getFirst().neighbor().filter(neighbor -> neighbor.current() && cables.size() == 1);
            if (far.isEmpty()) {
                return;
            }
            bySwitch.computeIfAbsent(far.get().chassisId(), _ -> new ArrayList<>())
                    .add(rail);
        }
        long alone = bySwitch.values().stream()
                .filter(sharing -> sharing.size() == 1)
                .count();
        for (List<SeenPort> sharing : 2 * alone >= up.size() ? bySwitch.values() : List.<List<SeenPort>>of()) {
            for (SeenPort rail : sharing.size() > 1 ? sharing : List.<SeenPort>of()) {
                List<String> others = sharing.stream()
                        .filter(other -> !other.key().equals(rail.key()))
                        .map(other -> other.device().label(other.port()))
                        .toList();
                reporter.add(
                        rail,
                        FindingKind.SHARED_SWITCH,
                        "it is cabled to "
                                + networkOf(rail)
                                        .interfaces()
                                        .getFirst()
                                        .neighbor()
                                        .orElseThrow()
                                        .label() + ", the same switch as " + Wording.list(others)
                                + ", and like rails each have their own");
            }
        }
    }

    private static PortNetwork networkOf(SeenPort rail) {
        return rail.port().network();
    }
}
