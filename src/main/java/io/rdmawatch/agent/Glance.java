package io.rdmawatch.agent;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.NodeJudge;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.health.NodeMemory;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.store.SavedState;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import java.time.Duration;
import java.util.List;

/** The verdict that {@code check} would give now. It takes no lock and writes nothing, so no baseline moves. */
public final class Glance {
    private final SavedState state;
    private final List<String> notes;

    private Glance(SavedState state, List<String> notes) {
        this.state = state;
        this.notes = notes;
    }

    /** Call it before the host is read: a reading older than the state would look like a reset. */
    public static Glance at(StateFolder folder) {
        try {
            return new Glance(new StateFile(folder).readIfChanged().orElse(SavedState.BLANK), List.of());
        } catch (StateFile.DamagedException e) {
            return without(folder.file(StateFile.NAME) + " is damaged (" + e.getMessage() + ")");
        } catch (OperatorException e) {
            return without(String.valueOf(e.getMessage()));
        }
    }

    /** As if {@code check} had run once, on this reading. */
    public static Glance after(HealthRules rules, HostSnapshot baseline) {
        NodeMemory memory = NodeJudge.judge(rules, NodeMemory.BLANK, baseline).memory();
        return new Glance(new SavedState(memory, List.of(), Duration.ZERO), List.of());
    }

    public Verdict verdictOn(HostSnapshot host, HealthRules rules) {
        Verdict stored = state.memory().verdict();
        Duration age = Duration.between(stored.time(), host.takenAt()).abs();
        if (!state.agentInterval().isZero() && age.compareTo(HealthMonitor.staleAfter(state.agentInterval())) <= 0) {
            return stored.withNotes(
                    List.of("the verdict is the agent's, by its own rules, from " + age.toSeconds() + "s ago"));
        }
        return NodeJudge.judge(rules, state.memory(), host).memory().verdict().withNotes(notes);
    }

    private static Glance without(String problem) {
        return new Glance(SavedState.BLANK, List.of("the verdict rests on this reading alone: " + problem));
    }
}
