package io.rdmawatch.output.json;

import io.rdmawatch.model.change.Comparison;
import io.rdmawatch.model.change.CounterDifference;
import io.rdmawatch.model.change.CounterDifference.Kind;
import io.rdmawatch.model.change.Diff;
import io.rdmawatch.model.change.DiffSide;
import io.rdmawatch.model.change.Place;
import tools.jackson.core.JsonGenerator;

/** Two states compared, with every change and exact numbers. */
public final class DiffJson {
    private DiffJson() {}

    public static void write(Diff diff, JsonGenerator json) {
        json.writeStartObject().writeBooleanProperty("simulated", diff.simulated());
        writeSide("before", diff.before(), json);
        writeSide("after", diff.after(), json);
        Fields.texts(json, "notes", diff.notes());
        diff.host().ifPresent(host -> write("host", host, json));
        diff.fabric().ifPresent(fabric -> write("fabric", fabric, json));
        json.writeEndObject();
    }

    private static void writeSide(String name, DiffSide side, JsonGenerator json) {
        json.writeObjectPropertyStart(name).writeStringProperty("name", side.name());
        side.time().ifPresent(time -> Fields.time(json, "time", time));
        json.writeEndObject();
    }

    private static void write(String name, Comparison comparison, JsonGenerator json) {
        json.writeObjectPropertyStart(name);
        comparison.span().ifPresent(span -> json.writeNumberProperty("span_seconds", span.toMillis() / 1e3));
        Fields.texts(json, "notes", comparison.notes());
        Fields.objects(json, "changes", comparison.changes(), change -> {
            writePlace(change.place(), json);
            Fields.word(json, "change", change.kind());
            json.writeStringProperty("what", change.what());
            Fields.textIfAny(json, "before", change.before());
            Fields.textIfAny(json, "after", change.after());
        });
        Fields.objects(json, "counters", comparison.counters(), counter -> writeCounter(counter, json));
        Fields.objects(json, "traffic", comparison.traffic(), port -> {
            writePlace(port.place(), json);
            json.writeNumberProperty("sent_bytes", port.sent()).writeNumberProperty("received_bytes", port.received());
        });
        json.writeEndObject();
    }

    private static void writeCounter(CounterDifference counter, JsonGenerator json) {
        writePlace(counter.place(), json);
        json.writeStringProperty("counter", counter.counter());
        Fields.word(json, "change", counter.kind());
        Fields.word(json, "weight", counter.weight());
        if (counter.kind() != Kind.APPEARED) {
            Fields.unsigned(json, "before", counter.before());
        }
        if (counter.kind() != Kind.VANISHED) {
            Fields.unsigned(json, "after", counter.after());
        }
        if (counter.rise() > 0) {
            json.writeNumberProperty("rise", counter.rise());
        }
        json.writeNumberProperty("scale", counter.scale());
    }

    private static void writePlace(Place place, JsonGenerator json) {
        Fields.textIfAny(json, "device", place.device());
        Fields.textIfAny(json, "guid", place.guid());
        if (place.port() != 0) {
            json.writeNumberProperty("port", place.port());
        }
    }
}
