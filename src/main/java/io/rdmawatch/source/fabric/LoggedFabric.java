package io.rdmawatch.source.fabric;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.DeviceReading;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Guid;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the parts of a fabric that cannot be read, by name, once for each change of cause. */
public final class LoggedFabric implements Source<FabricSnapshot> {
    private static final Logger LOG = LoggerFactory.getLogger(LoggedFabric.class);
    private static final int MOST_LINES_PER_SWEEP = 10;

    private final Source<FabricSnapshot> fabric;
    private Set<String> logged = Set.of();

    public LoggedFabric(Source<FabricSnapshot> fabric) {
        this.fabric = fabric;
    }

    @Override
    public FabricSnapshot read() {
        FabricSnapshot snapshot = fabric.read();
        Set<String> problems = problemsIn(snapshot);
        List<String> fresh =
                problems.stream().filter(problem -> !logged.contains(problem)).toList();
        fresh.stream().limit(MOST_LINES_PER_SWEEP).forEach(problem -> LOG.warn("fabric: {}", problem));
        if (fresh.size() > MOST_LINES_PER_SWEEP) {
            LOG.warn(
                    "fabric: {} more such problems; the collect_error series name each device",
                    fresh.size() - MOST_LINES_PER_SWEEP);
        }
        logged = problems;
        return snapshot;
    }

    private static Set<String> problemsIn(FabricSnapshot snapshot) {
        var problems = new LinkedHashSet<String>();
        Discovery discovery = snapshot.discovery();
        if (!discovery.isFailure() && !discovery.problem().isEmpty()) {
            problems.add("discovery is incomplete: " + discovery.problem());
        }
        for (int i = 0; i < snapshot.readings().size(); i++) {
            DeviceReading reading = snapshot.readings().get(i);
            Attempt attempt = reading.base() == null || reading.base().isOk() ? reading.errorDetails() : reading.base();
            if (attempt != null && !attempt.isOk()) {
                FabricDevice device = snapshot.topology().devices().get(i);
                problems.add(device.name() + " (" + Guid.text(device.guid()) + "): " + attempt.problem());
            }
        }
        return problems;
    }

    @Override
    public void tend() {
        fabric.tend();
    }

    @Override
    public void close() {
        fabric.close();
    }
}
