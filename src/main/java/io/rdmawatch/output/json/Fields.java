package io.rdmawatch.output.json;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Shorthands for the fields of an open object. What is not known is left out. */
final class Fields {
    private Fields() {}

    static void textIfAny(JsonGenerator json, String name, String text) {
        if (!text.isEmpty()) {
            json.writeStringProperty(name, text);
        }
    }

    static void word(JsonGenerator json, String name, Enum<?> value) {
        json.writeStringProperty(name, value.name().toLowerCase(Locale.ROOT));
    }

    static void time(JsonGenerator json, Instant time) {
        json.writeStringProperty("time", time.truncatedTo(ChronoUnit.MILLIS).toString());
    }

    static void unsigned(JsonGenerator json, String name, long value) {
        json.writeName(name).writeNumber(Long.toUnsignedString(value));
    }

    static void texts(JsonGenerator json, String name, List<String> texts) {
        json.writeArrayPropertyStart(name);
        texts.forEach(json::writeString);
        json.writeEndArray();
    }

    /** An array with an object for each item. */
    static <T> void objects(JsonGenerator json, String name, Collection<T> items, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
