package io.rdmawatch.store;

import io.rdmawatch.model.health.CounterMemory;
import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.health.Finding;
import io.rdmawatch.model.health.FindingKind;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.health.NodeMemory;
import io.rdmawatch.model.health.PortMemory;
import io.rdmawatch.model.health.PortMemory.Best;
import io.rdmawatch.model.health.PortMemory.Held;
import io.rdmawatch.model.health.Rise;
import io.rdmawatch.model.health.Severity;
import io.rdmawatch.model.health.Subject;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.Machine;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Reads what {@link StateWriter} wrote. Damage is an {@link IllegalArgumentException}. */
final class StateReader {
    private StateReader() {}

    static SavedState read(JsonObject root) {
        long clock = root.whole("clock");
        var ports = new LinkedHashMap<String, PortMemory>();
        JsonObject byKey = root.object("ports");
        for (String key : byKey.names()) {
            if (!key.contains("/")) {
                throw new IllegalArgumentException("'" + key + "' names no port");
            }
            ports.put(key, port(byKey.object(key), clock));
        }
        var memory = new NodeMemory(
                machine(root.object("machine")), clock, root.flag("rebooted"), ports, verdict(root.object("verdict")));
        return new SavedState(
                memory, root.list("pending", StateReader::event), Duration.ofMillis(root.whole("agent_interval")));
    }

    private static Machine machine(JsonObject json) {
        return new Machine(
                json.text("hostname"),
                json.text("hardware_id"),
                json.text("boot_id"),
                json.has("uptime") ? Optional.of(Duration.ofMillis(json.whole("uptime"))) : Optional.empty());
    }

    private static Verdict verdict(JsonObject json) {
        return new Verdict(
                json.time("time"),
                json.list("findings", StateReader::finding),
                json.integer("ports"),
                json.flag("initializing"),
                List.of());
    }

    private static PortMemory port(JsonObject json, long clock) {
        var counters = new LinkedHashMap<String, CounterMemory>();
        JsonObject values = json.object("counters");
        JsonObject details = json.object("details");
        for (String path : values.names()) {
            counters.put(
                    path,
                    details.has(path)
                            ? counter(values.whole(path), details.object(path))
                            : new CounterMemory(values.whole(path), clock, true, List.of()));
        }
        return new PortMemory(
                json.text("device"),
                json.integer("port"),
                json.text("label"),
                json.text("guid"),
                json.flag("expected"),
                json.flag("up"),
                new Best(json.number("best_gigabits"), json.integer("best_lanes"), json.integer("best_pcie_lanes")),
                counters,
                json.list("held", held -> new Held(finding(held), held.whole("last_seen"))));
    }

    private static CounterMemory counter(long value, JsonObject json) {
        return new CounterMemory(
                value, json.whole("read_at"), json.flag("current"), json.list("rises", StateReader::rise));
    }

    private static Rise rise(JsonObject json) {
        return new Rise(
                json.whole("from"),
                json.whole("to"),
                json.whole("before"),
                json.whole("amount"),
                json.flag("retraining"));
    }

    private static Finding finding(JsonObject json) {
        return new Finding(
                json.word("kind", FindingKind.class),
                json.word("health", Health.class),
                json.text("device"),
                json.integer("port"),
                json.text("counter"),
                json.text("text"),
                json.time("since"));
    }

    private static Event event(JsonObject json) {
        return new Event(
                json.time("time"),
                new Subject(json.word("subject_type", Subject.Type.class), json.text("subject")),
                json.text("kind"),
                json.word("severity", Severity.class),
                json.text("text"));
    }
}
