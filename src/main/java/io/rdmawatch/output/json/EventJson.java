package io.rdmawatch.output.json;

import io.rdmawatch.model.health.Event;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Events with all their fields. */
public final class EventJson {
    private EventJson() {}

    /** An array, in the order given. */
    public static void write(List<Event> events, JsonGenerator json) {
        json.writeStartArray();
        for (Event event : events) {
            json.writeStartObject()
                    .writeStringProperty("time", event.time().toString())
                    .writeStringProperty("subject_type", event.subject().type().word())
                    .writeStringProperty("subject", event.subject().id())
                    .writeStringProperty("kind", event.kind())
                    .writeStringProperty("severity", event.severity().word())
                    .writeStringProperty("text", event.text())
                    .writeEndObject();
        }
        json.writeEndArray();
    }
}
