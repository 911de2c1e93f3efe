package io.rdmawatch.model.health;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Whether this node is fit to run a job. It is as bad as its worst finding.
 *
 * @param time when the reading behind it was taken
 * @param findings worst first
 * @param ports how many ports were judged and are active
 * @param initializing whether nothing has been read yet
 * @param notes faults of the monitor, such as a full disk, which change no verdict
 */
public record Verdict(Instant time, List<Finding> findings, int ports, boolean initializing, List<String> notes) {
    public Verdict {
        var sorted = new ArrayList<>(findings);
        sorted.sort((first, second) -> second.health().compareTo(first.health()));
        findings = List.copyOf(sorted);
        notes = List.copyOf(notes);
    }

    public static Verdict of(Instant time, List<Finding> findings, int ports) {
        return new Verdict(time, findings, ports, false, List.of());
    }

    public static Verdict beforeFirstReading(Instant time) {
        return new Verdict(time, List.of(), 0, true, List.of());
    }

    /** The monitor itself could not do its work. */
    public static Verdict failed(Instant time, String problem) {
        return of(time, List.of(Finding.ofNode(FindingKind.MONITOR_FAULT, Health.UNKNOWN, problem, time)), 0);
    }

    public Verdict withNotes(List<String> newNotes) {
        return new Verdict(time, findings, ports, initializing, newNotes);
    }

    public Health health() {
        if (findings.isEmpty()) {
            return initializing ? Health.UNKNOWN : Health.HEALTHY;
        }
        return findings.getFirst().health();
    }

    /** The verdict on one device: the worst of the findings that name it. */
    public Health healthOf(String device) {
        return findings.stream()
                .filter(finding -> finding.device().equals(device))
                .map(Finding::health)
                .reduce(Health.HEALTHY, Health::worse);
    }

    /** The findings that decide the verdict, in one line. */
    public String reason() {
        if (findings.isEmpty()) {
            return initializing
                    ? "no reading yet"
                    : "ok; " + ports + (ports == 1 ? " port is" : " ports are") + " active";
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
}
