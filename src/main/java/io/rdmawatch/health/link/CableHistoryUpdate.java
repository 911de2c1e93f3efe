package io.rdmawatch.health.link;

import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.cable.CablePort;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One step of the history of serial numbers. If nothing changes, the history stays the very same object. */
public final class CableHistoryUpdate {
    private static final int MAX_PER_PORT = 8;
    private static final Duration KEPT_FOR = Duration.ofDays(730);

    /** A fault that goes on is dated again only this often, since each change is written to disk. */
    private static final Duration FAULT_PRECISION = Duration.ofDays(1);

    private final CableHistory before;
    private final Instant now;
    private final Map<String, List<Installation>> changed = new HashMap<>();
    private final Set<PortId> replaced = new HashSet<>();

    public CableHistoryUpdate(CableHistory before, Instant now) {
        this.before = before;
        this.now = now;
    }

    /** Holds the faults of a report against the modules that were there when it was made. So it comes before {@link #noteModules}. */
    public void noteFaults(LinkReport report) {
        report.links().stream()
                .filter(link -> !link.isSilenced() && link.findings().stream().anyMatch(CableAdvice::isAboutTheSignal))
                .flatMap(link -> link.sides().stream())
                .forEach(side -> before.current(side.end().id())
                        .filter(current ->
                                current.lastFault().orElse(Instant.MIN).isBefore(now.minus(FAULT_PRECISION)))
                        .ifPresent(current -> replaceLatest(current.withFault(now))));
    }

    /** A port that was not read keeps its module, unless it has left both the fabric and the links that are remembered. */
    public void noteModules(CableSurvey survey, Topology topology, Optional<LinkReport> report) {
        Set<String> known = HashSet.newHashSet(topology.rows());
        for (int row = 0; row < topology.rows(); row++) {
            PortId id = topology.idAt(row);
            LinkEnd end = topology.end(topology.deviceAt(row), id.port());
            known.add(id.toString());
            survey.port(id).ifPresent(reading -> note(end, reading));
        }
        List<Link> links = report.map(LinkReport::links).orElse(List.of());
        if (!links.isEmpty()) {
            links.forEach(link ->
                    link.sides().forEach(side -> known.add(side.end().id().toString())));
            before.all().stream()
                    .filter(each -> each.removed().isEmpty() && !known.contains(each.port()))
                    .forEach(each -> replaceLatest(each.withRemoved(Optional.of(now))));
        }
    }

    public CableContext context(boolean mayDrain) {
        if (changed.isEmpty()) {
            return new CableContext(before, replaced, mayDrain);
        }
        List<Installation> all = Stream.concat(
                        before.all().stream().filter(each -> !changed.containsKey(each.port())),
                        changed.values().stream()
                                .flatMap(ofPort -> ofPort.stream().limit(MAX_PER_PORT)))
                .filter(each -> each.removed().orElse(now).isAfter(now.minus(KEPT_FOR)))
                .toList();
        return new CableContext(new CableHistory(all), replaced, mayDrain);
    }

    private void note(LinkEnd end, PortReading reading) {
        String port = end.id().toString();
        Installation latest = of(port).stream().findFirst().orElse(null);
        Transceiver module = reading.module();
        boolean other = !reading.serialNumber().isEmpty()
                && (latest == null || !latest.serialNumber().equals(reading.serialNumber()));
        if (latest != null && latest.removed().isEmpty() && (other || reading.unplugged())) {
            replaceLatest(latest.withRemoved(Optional.of(now)));
        }
        if (other && module != null) {
            edit(port)
                    .addFirst(new Installation(
                            port,
                            CablePort.of(end).toString(),
                            module.serialNumber(),
                            module.partNumber(),
                            now,
                            Optional.empty(),
                            Optional.empty()));
            if (latest != null) {
                replaced.add(end.id());
            }
        } else if (latest != null
                && latest.removed().isPresent()
                && !reading.serialNumber().isEmpty()) {
            // It was only reseated.
            replaceLatest(latest.withRemoved(Optional.empty()));
        }
    }

    private void replaceLatest(Installation latest) {
        edit(latest.port()).set(0, latest);
    }

    private List<Installation> of(String port) {
        return changed.getOrDefault(port, before.of(port));
    }

    private List<Installation> edit(String port) {
        return changed.computeIfAbsent(port, _ -> new ArrayList<>(before.of(port)));
    }
}
