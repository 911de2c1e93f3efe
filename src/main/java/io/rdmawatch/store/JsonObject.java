package io.rdmawatch.store;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A parsed JSON object, read strictly: a missing or mistyped field is an {@link IllegalArgumentException}. It uses only the
 * streaming parser, since data binding is slow to start.
 */
public final class JsonObject {
    static final JsonFactory FACTORY = new JsonFactory();

    private final Map<String, Object> fields = new LinkedHashMap<>();

    JsonObject() {}

    public static JsonObject parse(byte[] bytes) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException("it holds no JSON object");
            }
            JsonObject object = readObject(parser);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("it goes on after its end");
            }
            return object;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("it is not whole JSON", e);
        }
    }

    public Set<String> names() {
        return fields.keySet();
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    public String text(String name) {
        return field(name, String.class);
    }

    /** Also a 64-bit unsigned number. */
    public long whole(String name) {
        return field(name, Number.class).longValue();
    }

    /** A counter: from 0 to 2^64 - 1. */
    public long unsigned(String name) {
        Number number = field(name, Number.class);
        if (number instanceof BigInteger big
                ? big.signum() < 0 || big.bitLength() > Long.SIZE
                : number instanceof Double || number.longValue() < 0) {
            throw new IllegalArgumentException("its field '" + name + "' is not a count of 64 bits");
        }
        return number.longValue();
    }

    public int integer(String name) {
        return field(name, Integer.class);
    }

    public double number(String name) {
        return field(name, Number.class).doubleValue();
    }

    public boolean flag(String name) {
        return field(name, Boolean.class);
    }

    public Instant time(String name) {
        return Instant.ofEpochMilli(whole(name));
    }

    /** From its name in lower case. */
    public <E extends Enum<E>> E word(String name, Class<E> type) {
        return constant(name, text(name), type);
    }

    public <E extends Enum<E>> Set<E> words(String name, Class<E> type) {
        var constants = EnumSet.noneOf(type);
        array(name, String.class).forEach(word -> constants.add(constant(name, word, type)));
        return constants;
    }

    /** An array that must be there, of {@link String}, {@link Integer} or {@link JsonObject}. */
    public <T> List<T> array(String name, Class<T> type) {
        var elements = new ArrayList<T>();
        for (Object element : field(name, List.class)) {
            elements.add(checked(name, element, type));
        }
        return elements;
    }

    public JsonObject object(String name) {
        return field(name, JsonObject.class);
    }

    /** An array of objects; empty if the field is left out. */
    public <T> List<T> list(String name, Function<JsonObject, T> reader) {
        var read = new ArrayList<T>();
        for (Object element : has(name) ? (List<?>) field(name, List.class) : List.of()) {
            read.add(reader.apply(checked(name, element, JsonObject.class)));
        }
        return read;
    }

    /** Takes the value at which the parser stands, for a reader that streams the other fields. */
    void readField(String name, JsonParser parser) {
        fields.put(name, readValue(parser));
    }

    private static <E extends Enum<E>> E constant(String name, String word, Class<E> type) {
        try {
            return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("its field '" + name + "' holds an unknown word", e);
        }
    }

    private <T> T field(String name, Class<T> type) {
        return checked(name, fields.get(name), type);
    }

    private static <T> T checked(String name, @Nullable Object value, Class<T> type) {
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException("its field '" + name + "' is missing or of the wrong type");
        }
        return requireNonNull(type.cast(value));
    }

    static JsonObject readObject(JsonParser parser) {
        var object = new JsonObject();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            object.fields.put(name, readValue(parser));
        }
        return object;
    }

    private static Object readValue(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> {
                var elements = new ArrayList<Object>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(readValue(parser));
                }
                yield elements;
            }
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> parser.currentToken();
        };
    }
}
