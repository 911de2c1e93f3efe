package io.rdmawatch.output.web;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.links.LinkEnd;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** How the API spells values. One that is not known is left out. */
final class Fields {
    private Fields() {}

    static void time(String name, Instant time, JsonGenerator json) {
        json.writeStringProperty(name, time.truncatedTo(ChronoUnit.MILLIS).toString());
    }

    static void seconds(String name, Duration duration, JsonGenerator json) {
        json.writeNumberProperty(name, duration.toMillis() / 1e3);
    }

    /** To three decimals, unless it is NaN. */
    static void number(String name, @Nullable Double value, JsonGenerator json) {
        if (value != null && !value.isNaN()) {
            rounded(value, json.writeName(name));
        }
    }

    static void rounded(double value, JsonGenerator json) {
        if (value >= 1000 || value == Math.rint(value)) {
            json.writeNumber(Math.round(value));
        } else {
            json.writeNumber(Math.rint(value * 1000) / 1000);
        }
    }

    static void text(String name, String value, JsonGenerator json) {
        if (!value.isEmpty()) {
            json.writeStringProperty(name, SafeText.of(value));
        }
    }

    /** As a string, because JavaScript's numbers end at 53 bits. */
    static void count(String name, long unsigned, int scale, JsonGenerator json) {
        BigInteger value = new BigInteger(Long.toUnsignedString(unsigned));
        json.writeStringProperty(name, value.multiply(BigInteger.valueOf(scale)).toString());
    }

    static <T> void objects(String name, Iterable<T> items, JsonGenerator json, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static void device(LinkEnd device, JsonGenerator json) {
        json.writeStringProperty("name", device.name());
        json.writeStringProperty("guid", Guid.text(device.guid()));
        json.writeNumberProperty("lid", device.lid());
        json.writeStringProperty("type", word(device.kind()));
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
