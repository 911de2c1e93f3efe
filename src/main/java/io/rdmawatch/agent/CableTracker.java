package io.rdmawatch.agent;

import io.rdmawatch.health.link.CableContext;
import io.rdmawatch.health.link.CableHistoryUpdate;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.log.ProblemLog;
import io.rdmawatch.store.ModuleFile;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the history of serial numbers in step with the surveys and the link reports, and stores it. Only the links' monitor calls it. */
public final class CableTracker {
    private static final Logger LOG = LoggerFactory.getLogger(CableTracker.class);

    private final ModuleFile file;
    private final boolean mayDrain;
    private final ProblemLog log = new ProblemLog("state");
    private boolean mayWrite = true;
    private volatile CableHistory history = CableHistory.EMPTY;
    private CableHistory saved;
    private WeakReference<CableSurvey> noted = new WeakReference<>(null);

    public CableTracker(ModuleFile file, boolean mayDrain) {
        this.file = file;
        this.mayDrain = mayDrain;
        try {
            history = file.read(LOG::warn);
        } catch (IOException | OperatorException e) {
            LOG.warn("serial numbers are not remembered across restarts: {}", e.getMessage());
            mayWrite = false;
        }
        saved = history;
    }

    public CableHistory history() {
        return history;
    }

    /** The observation with a {@link CableContext}. {@code last} is the report that the monitor made before. */
    public Observation addTo(Observation now, Optional<LinkReport> last) throws InterruptedException {
        FabricSnapshot sweep = now.part(FabricSnapshot.class).orElseThrow();
        var update = new CableHistoryUpdate(history, sweep.takenAt().truncatedTo(ChronoUnit.SECONDS));
        last.ifPresent(update::noteFaults);
        // The rules judge nothing without a topology, and would miss a replacement.
        now.part(CableSurvey.class)
                .filter(survey -> !sweep.discovery().isFailure() && !noted.refersTo(survey))
                .ifPresent(survey -> {
                    update.noteModules(survey, sweep.topology(), last);
                    noted = new WeakReference<>(survey);
                });
        CableContext context = update.context(mayDrain);
        history = context.history();
        save();
        return now.with(context);
    }

    private void save() throws InterruptedException {
        try {
            if (mayWrite && !history.equals(saved)) {
                file.write(history);
                saved = history;
            }
            log.update(List.of());
        } catch (IOException e) {
            log.update(List.of("cannot store " + file.name() + ": " + FileProblem.of(e) + "; check --state.dir"));
        }
    }
}
