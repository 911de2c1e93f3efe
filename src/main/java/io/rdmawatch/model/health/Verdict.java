package io.rdmawatch.model.health;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Assessment;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Whether this node is fit to run a job. It is as bad as its worst finding.
 *
 * @param time when the reading behind it was taken
 * @param findings worst first
 * @param silenced the findings that a silence covers, which are shown and change no verdict
 * @param ports how many ports were judged and are active
 * @param initializing whether nothing has been read yet
 * @param notes faults of the monitor, such as a full disk, which change no verdict
 * @param roles by the port's id, such as {@code mlx5_0/1}
 */
public record Verdict(
        Instant time,
        List<Finding> findings,
        List<Finding> silenced,
        int ports,
        boolean initializing,
        List<String> notes,
        boolean stale,
        Map<String, PortRole> roles)
        implements Assessment<Verdict> {
    public Verdict {
        var sorted = new ArrayList<>(findings);
        sorted.sort((first, second) -> second.health().compareTo(first.health()));
        findings = List.copyOf(sorted);
        silenced = List.copyOf(silenced);
        notes = List.copyOf(notes);
        roles = Map.copyOf(roles);
    }

    public static Verdict of(Instant time, List<Finding> findings, int ports) {
        return new Verdict(time, findings, List.of(), ports, false, List.of(), false, Map.of());
    }

    public static Verdict beforeFirstReading(Instant time) {
        return new Verdict(time, List.of(), List.of(), 0, true, List.of(), false, Map.of());
    }

    /** The monitor itself could not do its work. */
    public static Verdict failed(Instant time, String problem) {
        return of(time, List.of(monitorFault(problem, time)), 0);
    }

    /** With these in place of all its findings, each on its side by whether it is silenced. */
    public Verdict withFindings(List<Finding> all) {
        return new Verdict(
                time,
                all.stream().filter(finding -> !finding.isSilenced()).toList(),
                all.stream().filter(Finding::isSilenced).toList(),
                ports,
                initializing,
                notes,
                stale,
                roles);
    }

    /** The silenced findings count too, for deciding whether a repair has worked. */
    public Verdict despiteSilences() {
        return new Verdict(time, allFindings(), List.of(), ports, initializing, notes, stale, roles);
    }

    /** The silenced ones last. */
    public List<Finding> allFindings() {
        return silenced.isEmpty()
                ? findings
                : Stream.concat(findings.stream(), silenced.stream()).toList();
    }

    public Verdict withNotes(List<String> newNotes) {
        return new Verdict(time, findings, silenced, ports, initializing, newNotes, stale, roles);
    }

    /** A port that is gone comes after the one that has taken its name. A release without roles stored no group. */
    public Verdict withRolesOf(Collection<HostPortState> states) {
        var byId = new HashMap<String, PortRole>();
        for (HostPortState state : states) {
            if (!state.group().isEmpty()) {
                byId.putIfAbsent(state.device() + "/" + state.port(), state.role());
            }
        }
        return new Verdict(time, findings, silenced, ports, initializing, notes, stale, byId);
    }

    /** A line for each role that a port has, rails first, such as {@code rail: mlx5_0 (InfiniBand ports carry jobs)}. */
    public List<String> rolesIn(HostSnapshot host) {
        var labels = new EnumMap<PortRole, StringJoiner>(PortRole.class);
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                roleOf(device, port)
                        .ifPresent(role -> labels.computeIfAbsent(role, _ -> new StringJoiner(", "))
                                .add(device.label(port)));
            }
        }
        return labels.entrySet().stream()
                .map(each ->
                        WireName.of(each.getKey().kind) + ": " + each.getValue() + " (" + each.getKey().reason + ")")
                .toList();
    }

    /** Empty until the port has been judged. */
    public Optional<PortRole> roleOf(HostDevice device, HostPort port) {
        return Optional.ofNullable(roles.get(device.idOf(port)));
    }

    /** What was held against the node stays, since nothing has shown it to be over. */
    @Override
    public Verdict asStale(String why) {
        var all = new ArrayList<>(findings);
        all.add(monitorFault(why, time));
        return new Verdict(time, all, silenced, ports, false, notes, true, roles);
    }

    @Override
    public Health health() {
        if (findings.isEmpty()) {
            return initializing ? Health.UNKNOWN : Health.HEALTHY;
        }
        return findings.getFirst().health();
    }

    /** Unknown while the monitor is at fault. Empty for a port that is not active and is not expected to be. */
    public Optional<Health> healthOf(HostDevice device, HostPort port) {
        if (initializing || findings.stream().anyMatch(finding -> finding.kind().equals(FindingKind.MONITOR_FAULT))) {
            return Optional.of(Health.UNKNOWN);
        }
        return findings.stream()
                .filter(finding -> finding.device().equals(device.name())
                        && (finding.port() == 0 || finding.port() == port.number()))
                .map(Finding::health)
                .reduce(Health::worse)
                .or(() -> Optional.of(Health.HEALTHY).filter(_ -> port.isActive()));
    }

    public String summary() {
        return "the node is " + health().wireName() + ": " + reason();
    }

    /** The findings that decide the verdict, in one line. */
    public String reason() {
        if (findings.isEmpty()) {
            return initializing
                    ? "no reading yet"
                    : "ok; " + ports + (ports == 1 ? " port is" : " ports are") + " active"
                            + (silenced.isEmpty()
                                    ? ""
                                    : "; " + Wording.count(silenced.size(), "finding") + " silenced");
        }
        return textsOf(health());
    }

    /** The findings of one level, in one line; empty if there are none. */
    public String textsOf(Health level) {
        var texts = new StringJoiner("; ");
        for (Finding finding : findings) {
            if (finding.health() == level) {
                texts.add(finding.text());
            }
        }
        return texts.toString();
    }

    private static Finding monitorFault(String problem, Instant time) {
        return Finding.of(FindingKind.MONITOR_FAULT, new Subject.Node(), Health.UNKNOWN, problem)
                .withSince(time);
    }
}
