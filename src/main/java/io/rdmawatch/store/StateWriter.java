package io.rdmawatch.store;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.counter.Unsigned;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.Machine;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/** Writes the state file. Times and durations are in milliseconds. {@link JsonObject} says why it is not bound to records. */
record StateWriter(JsonGenerator json) {

    static byte[] bytesOf(SavedState state, int version) {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JsonObject.FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
            new StateWriter(json).write(state, version);
            json.writeRaw('\n');
        }
        return bytes.toByteArray();
    }

    private void write(SavedState saved, int version) {
        NodeState state = saved.state();
        json.writeStartObject()
                .writeNumberProperty("version", version)
                .writeNumberProperty("clock", state.clock())
                .writeBooleanProperty("rebooted", state.rebooted())
                .writeNumberProperty("agent_interval", saved.agentInterval().toMillis());
        saved.watchedSince().ifPresent(since -> json.writeNumberProperty("watched_since", since.toEpochMilli()));
        write(state.machine());
        write(state.verdict());
        json.writeObjectPropertyStart("ports");
        state.ports().forEach((key, port) -> write(key, port, state.clock()));
        json.writeEndObject();
        list("pending", saved.pending(), this::write);
        json.writeEndObject();
    }

    private void write(Machine machine) {
        json.writeObjectPropertyStart("machine")
                .writeStringProperty("hostname", machine.hostname())
                .writeStringProperty("hardware_id", machine.hardwareId())
                .writeStringProperty("boot_id", machine.bootId());
        machine.uptime().ifPresent(uptime -> json.writeNumberProperty("uptime", uptime.toMillis()));
        json.writeEndObject();
    }

    private void write(Verdict verdict) {
        json.writeObjectPropertyStart("verdict")
                .writeNumberProperty("time", verdict.time().toEpochMilli())
                .writeNumberProperty("ports", verdict.ports())
                .writeBooleanProperty("initializing", verdict.initializing());
        list("findings", verdict.allFindings(), this::write);
        json.writeEndObject();
    }

    private void write(String key, HostPortState port, long clock) {
        json.writeObjectPropertyStart(key)
                .writeStringProperty("device", port.device())
                .writeNumberProperty("port", port.port())
                .writeStringProperty("label", port.label())
                .writeStringProperty("guid", port.guid())
                .writeBooleanProperty("expected", port.expected())
                .writeBooleanProperty("up", port.up())
                .writeNumberProperty("best_gigabits", port.best().gigabits())
                .writeNumberProperty("best_lanes", port.best().lanes())
                .writeNumberProperty("best_pcie_lanes", port.best().pcieLanes());
        if (port.trainingPolls() > 0) {
            json.writeNumberProperty("training_polls", port.trainingPolls());
        }
        if (port.interfaces().ipoibWasUp()) {
            json.writeBooleanProperty("ipoib_was_up", true);
        }
        list(
                "neighbors",
                List.copyOf(port.interfaces().neighbors().entrySet()),
                each -> json.writeStringProperty("member", each.getKey())
                        .writeStringProperty("name", each.getValue().name())
                        .writeStringProperty("chassis_id", each.getValue().chassisId())
                        .writeStringProperty("port", each.getValue().port())
                        .writeBooleanProperty("current", each.getValue().current()));
        if (!port.group().isEmpty()) {
            json.writeStringProperty("role_basis", WireName.of(port.role())).writeStringProperty("group", port.group());
        }
        json.writeObjectPropertyStart("counters");
        port.counters()
                .forEach((path, counter) -> json.writeName(path).writeNumber(Long.toUnsignedString(counter.value())));
        json.writeEndObject();
        // Nearly every counter was read in this poll and has not increased, and then its value says all.
        json.writeObjectPropertyStart("details");
        port.counters().forEach((path, counter) -> {
            List<Increase> increases = port.signals().increases().getOrDefault(path, List.of());
            if (counter.readAt() != clock || !counter.current() || !increases.isEmpty()) {
                write(path, counter, increases);
            }
        });
        json.writeEndObject();
        list("held", port.signals().held(), held -> {
            write(held.about(port.subject()).withText(held.text()).withSince(held.time()));
            if (held.latched()) {
                json.writeBooleanProperty("latched", true);
            }
            json.writeNumberProperty("last_seen", held.lastSeen());
        });
        json.writeEndObject();
    }

    private void write(String key, HostPortState.Baseline counter, List<Increase> increases) {
        json.writeObjectPropertyStart(key)
                .writeNumberProperty("read_at", counter.readAt())
                .writeBooleanProperty("current", counter.current());
        list("rises", increases, each -> {
            json.writeNumberProperty("from", each.from()).writeNumberProperty("to", each.to());
            json.writeNumberProperty("before", Unsigned.big(each.before()))
                    .writeNumberProperty("amount", each.amount());
            json.writeBooleanProperty("retraining", each.unexcused() == 0);
            if (each.excused() > 0 && each.unexcused() > 0) {
                json.writeNumberProperty("excused", each.excused());
            }
        });
        json.writeEndObject();
    }

    private void write(Finding finding) {
        json.writeStringProperty("kind", finding.kind().wireName())
                .writeStringProperty("health", finding.health().wireName())
                .writeStringProperty("device", finding.device())
                .writeNumberProperty("port", finding.port())
                .writeStringProperty("counter", finding.counter())
                .writeStringProperty("text", finding.text())
                .writeNumberProperty("since", finding.since().toEpochMilli());
        if (finding.weight() != 0) {
            json.writeNumberProperty("weight", finding.weight());
        }
        list("short_rails", finding.shortRails(), id -> json.writeStringProperty("id", id));
    }

    private void write(Event event) {
        json.writeNumberProperty("time", event.time().toEpochMilli())
                .writeStringProperty("subject_type", event.subjectType())
                .writeStringProperty("subject", event.subject())
                .writeStringProperty("kind", event.kind())
                .writeStringProperty("severity", event.severity().wireName())
                .writeStringProperty("text", event.text());
    }

    private <T> void list(String name, List<T> objects, Consumer<T> fields) {
        if (objects.isEmpty()) {
            return;
        }
        json.writeArrayPropertyStart(name);
        for (T object : objects) {
            json.writeStartObject();
            fields.accept(object);
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
