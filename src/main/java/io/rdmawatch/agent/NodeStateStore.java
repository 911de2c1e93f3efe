package io.rdmawatch.agent;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.node.RuleOverlay;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.history.Watcher;
import io.rdmawatch.model.silence.Silences;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.store.DamagedFileException;
import io.rdmawatch.store.History;
import io.rdmawatch.store.RecordStore;
import io.rdmawatch.store.SavedState;
import io.rdmawatch.store.SilenceFile;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.store.StateLock;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** This node's state in {@code state.json}, which {@code check}, {@code status} and any number of agents share. */
public final class NodeStateStore implements StateStore<NodeState>, Watcher {
    private static final String LOCK = "state.lock";
    private static final String LOCK_IS_HELD = "another process has held " + LOCK + " for too long";
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(15);

    private final StateFolder folder;
    private final StateFile file;
    private final AgentLock agentLock;
    private final SilenceFile silences;
    private final History history;
    private final HealthRules rules;
    private final Duration interval;
    private SavedState saved = SavedState.BLANK;
    private boolean secondAgent;

    /** {@code interval} is how often a long-running agent polls; zero for a single check. */
    public NodeStateStore(StateFolder folder, History history, HealthRules rules, Duration interval) {
        this.folder = folder;
        this.file = new StateFile(folder);
        this.agentLock = new AgentLock(folder);
        this.silences = new SilenceFile(folder);
        this.history = history;
        this.rules = rules;
        this.interval = interval;
    }

    /** Takes the lock if it can. Without the lock it can still read and judge, but saves nothing. */
    @Override
    public NodeTransaction begin() throws InterruptedException {
        var transaction = new NodeTransaction();
        try {
            transaction.lock();
            transaction.catchUp();
            return transaction;
        } catch (RuntimeException e) {
            transaction.close();
            throw e;
        }
    }

    /** What has been recorded of this node's ports. It reads the files afresh, so any thread may ask. */
    @Override
    public HistoryReport report(Span window) throws IOException {
        try {
            Optional<Span> run = new StateFile(folder).readIfChanged().flatMap(SavedState::watched);
            return RecordStore.ofThisNode(history).report(window, run.stream().toList());
        } catch (DamagedFileException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public List<Count> countsOf(String subject, Span window, Duration step) throws IOException {
        return RecordStore.ofThisNode(history).countsOf(subject, window, step);
    }

    public Silences silences() {
        return silences.current();
    }

    /** The same readings, each with the silences that are stored at its time. */
    public Observer withSilences(Observer observer) {
        return () -> observer.observe().with(silences());
    }

    /** Takes no lock and changes nothing, also where the state cannot be read. */
    public NodeTransaction peek() throws InterruptedException {
        var transaction = new NodeTransaction();
        transaction.whyNotSaved = "it is only read";
        try {
            transaction.catchUp();
        } catch (OperatorException e) {
            transaction.faults.add(String.valueOf(e.getMessage()));
        }
        transaction.faults.replaceAll(fault -> "the verdict rests on this reading alone: " + fault);
        return transaction;
    }

    @Override
    public void invalidate() {
        agentLock.giveUp();
    }

    @Override
    public void close() {
        agentLock.release();
    }

    public final class NodeTransaction implements Transaction<NodeState> {
        private final List<String> faults = new ArrayList<>();
        private Optional<StateLock> lock = Optional.empty();
        private String whyNotSaved = "";
        private boolean anotherAgent;

        @Override
        public NodeState state() {
            return saved.state();
        }

        @Override
        public List<String> faults() {
            return faults;
        }

        /** Whether the state's verdict is that of a running agent which keeps it up to date. */
        public boolean isAgentsVerdictAt(Instant now) {
            Duration age = Duration.between(saved.state().verdict().time(), now).abs();
            return anotherAgent
                    && !saved.agentInterval().isZero()
                    && age.compareTo(Monitor.staleAfter(saved.agentInterval())) <= 0;
        }

        /** Events go to the disk with the state first, and to the history after. */
        @Override
        public boolean commit(Judgement<NodeState, ?> judgement) throws InterruptedException {
            if (secondAgent) {
                saved = new SavedState(judgement.state(), List.of(), interval);
                return false;
            }
            boolean forTheAgent = interval.isZero()
                    && isAgentsVerdictAt(judgement.state().verdict().time());
            Optional<Span> run = saved.watched();
            saved = saved.next(judgement.state(), judgement.events(), forTheAgent ? saved.agentInterval() : interval);
            judgement.records().span().ifPresent(span -> record(judgement.records(), span, run));
            boolean stored = save();
            if (stored && !saved.pending().isEmpty() && deliver()) {
                saved = saved.delivered();
                save();
            }
            if (!stored) {
                invalidate();
                faults.add("cannot save the state in " + folder.path() + ": " + whyNotSaved
                        + (whyNotSaved.equals(LOCK_IS_HELD)
                                ? "; find it with lslocks, and end it"
                                : "; free some room there, or name a writable --state.dir"));
            }
            return stored;
        }

        @Override
        public void close() {
            lock.ifPresent(StateLock::close);
        }

        private void lock() throws InterruptedException {
            try {
                lock = folder.lock(LOCK, LOCK_TIMEOUT);
                whyNotSaved = lock.isPresent() ? "" : LOCK_IS_HELD;
            } catch (IOException e) {
                whyNotSaved = FileProblem.of(e);
            }
        }

        /** A second agent on one folder starts from the first one's ports and counts, and from then on judges by itself. */
        private void catchUp() throws InterruptedException {
            anotherAgent = agentLock.isHeldByAnother();
            boolean second = anotherAgent && !interval.isZero();
            if (!second || !secondAgent) {
                load();
            }
            if (second && !secondAgent) {
                LoggerFactory.getLogger(NodeStateStore.class)
                        .warn(
                                "another agent keeps this node's state in {}, so this one keeps its own in memory; give each its own --state.dir",
                                folder.path());
                saved = new SavedState(RuleOverlay.adopt(rules, saved.state()), List.of(), interval);
            }
            secondAgent = second;
        }

        private void load() {
            try {
                saved = file.readIfChanged().orElse(saved);
            } catch (DamagedFileException damage) {
                String text = damage.getMessage() + setAside();
                faults.add(text);
                if (whyNotSaved.isEmpty()) {
                    var event = new Event(Instant.now(), new Subject.Node(), "state_damaged", Severity.WARNING, text);
                    saved = saved.next(saved.state(), List.of(event), saved.agentInterval());
                }
            }
        }

        private String setAside() {
            try {
                return whyNotSaved.isEmpty()
                        ? " and was set aside as "
                                + folder.setAside(StateFile.NAME).getFileName()
                        : "";
            } catch (IOException e) {
                whyNotSaved = FileProblem.of(e);
                return "";
            }
        }

        private boolean save() throws InterruptedException {
            try {
                if (whyNotSaved.isEmpty()) {
                    file.write(saved);
                    if (!interval.isZero()) {
                        agentLock.take();
                    }
                }
            } catch (ClosedByInterruptException _) {
                throw new InterruptedException("stopped while saving");
            } catch (IOException e) {
                whyNotSaved = FileProblem.of(e);
            }
            return whyNotSaved.isEmpty();
        }

        /** A run of polls ends at a gap, at a step back of the clock, and where its records are lost. */
        private void record(PollRecords records, Span span, Optional<Span> run) {
            boolean goesOn = run.isPresent()
                    && !span.isGap()
                    && !new Span(run.get().to(), span.to()).isGap()
                    && !span.to().isBefore(run.get().to());
            saved = goesOn ? saved : saved.watchingSince(span.to());
            try {
                if (whyNotSaved.isEmpty()
                        && (!records.isQuiet()
                                || (!goesOn
                                        && run.isPresent()
                                        && !run.get().length().isZero()))) {
                    RecordStore.ofThisNode(history)
                            .add(records, (goesOn ? saved.watched() : run.or(saved::watched)).orElseThrow());
                }
            } catch (IOException | LinkageError e) {
                faults.add("cannot record errors in " + folder.file(History.NAME) + ": " + e.getMessage());
                saved = saved.watchingSince(span.to());
            }
        }

        private boolean deliver() {
            try {
                history.append(saved.pending());
                return true;
            } catch (IOException | LinkageError e) {
                faults.add("cannot add to " + folder.file(History.NAME) + ": " + e.getMessage()
                        + "; the events wait in " + StateFile.NAME);
                return false;
            }
        }
    }
}
