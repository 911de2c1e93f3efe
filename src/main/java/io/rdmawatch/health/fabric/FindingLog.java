package io.rdmawatch.health.fabric;

import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.health.Severity;
import io.rdmawatch.model.health.Subject;
import io.rdmawatch.model.links.FabricFinding;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkFinding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Dates each finding, and makes an event of each that is new, has changed its level or has cleared. */
final class FindingLog {
    private final Map<FabricMemory.FindingKey, FabricMemory.OpenFinding> before;
    private final Map<FabricMemory.FindingKey, FabricMemory.OpenFinding> open = new LinkedHashMap<>();
    private final List<Event> events = new ArrayList<>();
    private final Instant now;

    FindingLog(Map<FabricMemory.FindingKey, FabricMemory.OpenFinding> before, Instant now) {
        this.before = before;
        this.now = now;
    }

    Link note(Link link) {
        return link.findings().isEmpty()
                ? link
                : link.withFindings(link.findings().stream()
                        .map(finding -> note(Subject.link(link.id()), link.title(), finding))
                        .toList());
    }

    FabricFinding note(FabricFinding each) {
        return new FabricFinding(
                each.subject(),
                each.hosts(),
                note(new Subject(Subject.Type.FABRIC, each.id()), each.title(), each.finding()));
    }

    Map<FabricMemory.FindingKey, FabricMemory.OpenFinding> open() {
        return open;
    }

    /** Call it once every finding has been noted. */
    List<Event> events() {
        var all = new ArrayList<>(events);
        before.forEach((key, was) -> {
            if (!open.containsKey(key) && was.health() != Health.HEALTHY) {
                all.add(new Event(
                        now,
                        key.subject(),
                        key.kind().word() + "_cleared",
                        Severity.INFO,
                        was.title() + ": no longer seen: " + key.kind().word().replace('_', ' ')));
            }
        });
        return all;
    }

    /** Congestion comes and goes with every job, so what is no fault makes no event. */
    private LinkFinding note(Subject subject, String title, LinkFinding finding) {
        var key = new FabricMemory.FindingKey(subject, finding.kind());
        FabricMemory.OpenFinding was = before.get(key);
        Instant since = was == null ? now : was.since();
        open.put(key, new FabricMemory.OpenFinding(title, finding.health(), since));
        if (finding.health() != Health.HEALTHY && (was == null || was.health() != finding.health())) {
            events.add(new Event(
                    now, subject, finding.kind().word(), finding.health().severity(), title + ": " + finding.text()));
        }
        return finding.seenSince(since);
    }
}
