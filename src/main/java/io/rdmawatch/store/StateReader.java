package io.rdmawatch.store;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.HostPortState.Baseline;
import io.rdmawatch.model.health.HostPortState.Best;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.InterfaceMemory;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.PortRole;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.health.SignalState.Held;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.model.host.Neighbor;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what {@link StateWriter} wrote. Damage is an {@link IllegalArgumentException}. */
final class StateReader {
    private StateReader() {}

    static SavedState read(JsonObject root) {
        long clock = root.getLong("clock");
        var ports = new LinkedHashMap<String, HostPortState>();
        JsonObject byKey = root.object("ports");
        for (String key : byKey.fields().keySet()) {
            if (!key.contains("/")) {
                throw new IllegalArgumentException("'" + key + "' names no port");
            }
            ports.put(key, port(byKey.object(key), clock));
        }
        var state = new NodeState(
                machine(root.object("machine")),
                clock,
                root.flag("rebooted"),
                ports,
                verdict(root.object("verdict")).withRolesOf(ports.values()));
        return new SavedState(
                state,
                root.list("pending", StateReader::event),
                Duration.ofMillis(root.getLong("agent_interval")),
                root.has("watched_since") ? Optional.of(root.time("watched_since")) : Optional.empty());
    }

    private static Machine machine(JsonObject json) {
        return new Machine(
                json.text("hostname"),
                json.text("hardware_id"),
                json.text("boot_id"),
                json.has("uptime") ? Optional.of(Duration.ofMillis(json.getLong("uptime"))) : Optional.empty());
    }

    private static Verdict verdict(JsonObject json) {
        return new Verdict(
                json.time("time"),
                json.list("findings", StateReader::finding),
                List.of(),
                json.getInt("ports"),
                json.flag("initializing"),
                List.of(),
                false,
                Map.of());
    }

    private static HostPortState port(JsonObject json, long clock) {
        var counters = new LinkedHashMap<String, Baseline>();
        var increases = new LinkedHashMap<String, List<Increase>>();
        JsonObject values = json.object("counters");
        values.fields().keySet().forEach(key -> counters.put(key, new Baseline(values.getLong(key), clock, true)));
        for (String key : json.object("details").fields().keySet()) {
            JsonObject details = json.object("details").object(key);
            counters.put(key, new Baseline(values.getLong(key), details.getLong("read_at"), details.flag("current")));
            increases.put(key, details.list("rises", StateReader::increase));
        }
        increases.values().removeIf(List::isEmpty);
        var best = new Best(
                json.get("best_gigabits", Number.class).doubleValue(),
                json.getInt("best_lanes"),
                json.getInt("best_pcie_lanes"));
        return new HostPortState(
                json.text("device"),
                json.getInt("port"),
                json.text("label"),
                json.text("guid"),
                WireName.parse(PortRole.class, json.has("role_basis") ? json.text("role_basis") : "")
                        .orElse(PortRole.UNKNOWN),
                json.has("group") ? json.text("group") : "",
                json.flag("expected"),
                json.flag("up"),
                best,
                counters,
                new SignalState(increases, json.list("held", StateReader::held)),
                json.has("training_polls") ? (int) json.getLong("training_polls") : 0,
                interfaces(json));
    }

    private static InterfaceMemory interfaces(JsonObject port) {
        var neighbors = new HashMap<String, Neighbor>();
        for (JsonObject json : port.list("neighbors", each -> each)) {
            neighbors.put(
                    json.text("member"),
                    new Neighbor(json.text("name"), json.text("chassis_id"), json.text("port"), json.flag("current")));
        }
        return new InterfaceMemory(neighbors, port.has("ipoib_was_up"));
    }

    private static Held held(JsonObject json) {
        Finding held = finding(json);
        return new Held(
                held.kind(),
                held.health(),
                held.counter(),
                held.text(),
                0,
                held.since(),
                json.getLong("last_seen"),
                json.has("latched"));
    }

    private static Increase increase(JsonObject json) {
        long amount = json.getLong("amount");
        long excused = json.has("excused") ? json.getLong("excused") : json.flag("retraining") ? amount : 0;
        return new Increase(json.getLong("from"), json.getLong("to"), json.getLong("before"), amount, excused);
    }

    private static Finding finding(JsonObject json) {
        Subject subject = json.text("device").isEmpty()
                ? new Subject.Node()
                : new Subject.Port(json.text("device"), json.getInt("port"));
        Health health = WireName.parse(Health.class, json.text("health")).orElse(Health.UNKNOWN);
        return Finding.of(FindingKind.named(json.text("kind")), subject, health, json.text("text"))
                .withCounter(json.text("counter"))
                .withWeight(
                        json.has("weight") ? json.get("weight", Number.class).doubleValue() : 0)
                .withShortRails(json.list("short_rails", rail -> rail.text("id")))
                .withSince(json.time("since"));
    }

    private static Event event(JsonObject json) {
        return new Event(
                json.time("time"),
                json.text("subject_type"),
                json.text("subject"),
                json.text("kind"),
                Severity.named(json.text("severity")),
                json.text("text"));
    }
}
