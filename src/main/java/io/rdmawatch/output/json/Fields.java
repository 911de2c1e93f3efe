package io.rdmawatch.output.json;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.links.LinkEnd;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Shorthands for the fields of an open object. What is not known is left out. */
public final class Fields {
    private Fields() {}

    public static void textIfAny(JsonGenerator json, String name, String text) {
        if (!text.isEmpty()) {
            json.writeStringProperty(name, SafeText.of(text));
        }
    }

    public static void word(JsonGenerator json, String name, Enum<?> value) {
        json.writeStringProperty(name, word(value));
    }

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static void seconds(JsonGenerator json, String name, Duration duration) {
        json.writeNumberProperty(name, duration.toMillis() / 1e3);
    }

    /** To three decimals, unless it is NaN. */
    public static void number(JsonGenerator json, String name, @Nullable Double value) {
        if (value != null && !value.isNaN()) {
            rounded(json.writeName(name), value);
        }
    }

    public static void rounded(JsonGenerator json, double value) {
        if (value >= 1000 || value == Math.rint(value)) {
            json.writeNumber(Math.round(value));
        } else {
            json.writeNumber(Math.rint(value * 1000) / 1000);
        }
    }

    /** As a string, for the page: JavaScript's numbers end at 53 bits. */
    public static void count(JsonGenerator json, String name, long unsigned, int scale) {
        BigInteger value = new BigInteger(Long.toUnsignedString(unsigned));
        json.writeStringProperty(name, value.multiply(BigInteger.valueOf(scale)).toString());
    }

    public static void device(JsonGenerator json, LinkEnd device) {
        json.writeStringProperty("name", device.name());
        json.writeStringProperty("guid", Guid.text(device.guid()));
        json.writeNumberProperty("lid", device.lid());
        word(json, "type", device.kind());
    }

    public static void time(JsonGenerator json, String name, Instant time) {
        json.writeStringProperty(name, time.truncatedTo(ChronoUnit.MILLIS).toString());
    }

    public static void unsigned(JsonGenerator json, String name, long value) {
        json.writeName(name).writeNumber(Long.toUnsignedString(value));
    }

    public static void texts(JsonGenerator json, String name, List<String> texts) {
        json.writeArrayPropertyStart(name);
        texts.forEach(json::writeString);
        json.writeEndArray();
    }

    /** An array with an object for each item. */
    public static <T> void objects(JsonGenerator json, String name, Iterable<T> items, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
