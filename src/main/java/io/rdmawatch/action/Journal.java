package io.rdmawatch.action;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.drain.DrainLedger;
import io.rdmawatch.model.drain.DrainReport.Action;
import io.rdmawatch.model.drain.DrainReport.Step;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.store.DrainFile;
import io.rdmawatch.store.History;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the ledger, and logs, records and counts each action as it is taken. In a dry run it stores nothing. */
public final class Journal {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    private final DrainFile file;
    private final History history;
    private final boolean apply;
    private DrainLedger ledger;

    public Journal(DrainFile file, History history, boolean apply) throws IOException {
        this.file = file;
        this.history = history;
        this.apply = apply;
        this.ledger = file.read(LOG::warn);
    }

    public DrainLedger ledger() {
        return ledger;
    }

    boolean applies() {
        return apply;
    }

    void keep(Map<String, List<DrainLedger.BlamedLink>> blamed) throws IOException, InterruptedException {
        store(ledger.with(blamed));
    }

    /** Takes one action through the scheduler, and says what came of it. */
    Step act(Step wanted, BooleanSupplier action) throws IOException, InterruptedException {
        if (!apply) {
            return wanted;
        }
        Step taken;
        try {
            taken = action.getAsBoolean()
                    ? wanted
                    : new Step(
                            wanted.host(),
                            wanted.action() == Action.DRAIN ? Action.SKIP : Action.REFUSE,
                            "someone else has just changed it");
        } catch (OperatorException e) {
            taken = new Step(wanted.host(), Action.FAIL, String.valueOf(e.getMessage()));
        }
        if (taken.action() == wanted.action()) {
            String done = taken.action() == Action.DRAIN ? "drained" : "resumed";
            String text = taken.host() + ": " + done + ": " + taken.reason();
            LOG.info(text);
            record(new Event(
                    Instant.now(),
                    WireName.of(Subject.Type.FABRIC),
                    taken.host(),
                    "host_" + done,
                    taken.action() == Action.DRAIN ? Severity.WARNING : Severity.INFO,
                    text));
        }
        store(ledger.counting(taken.action()));
        return taken;
    }

    private void store(DrainLedger next) throws IOException, InterruptedException {
        if (apply && !next.equals(ledger)) {
            file.write(next);
            ledger = next;
        }
    }

    private void record(Event event) {
        try {
            history.append(List.of(event));
        } catch (IOException | LinkageError e) {
            LOG.warn("cannot add the action to {}: {}", History.NAME, e.getMessage());
        }
    }
}
