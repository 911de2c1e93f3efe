package io.rdmawatch.server;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.TimeText;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.JsonMapping;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.json.JsonMapper;

/** What the routes under {@code /api/v1} share: how parameters are read and responses are sent. */
final class Api {
    private static final int MAX_TEXT_LENGTH = 200;

    /** Room for the names of a cluster's hosts, or the end of a job's output. */
    private static final int MAX_BODY_MIB = 4;

    private static final class Bodies {
        static final JsonMapper JSON = JsonMapping.mapper(MAX_BODY_MIB, 8);
    }

    interface Work<T> {
        T get() throws IOException, InterruptedException;
    }

    private Api() {}

    /** The JSON that the request carries. */
    static <T> T body(Exchange exchange, Class<T> type) throws InterruptedException {
        exchange.takeTurn();
        try {
            return Optional.ofNullable(Bodies.JSON.readValue(exchange.body(), type))
                    .orElseThrow(() -> new HttpProblem(400, "the body must be a JSON object"));
        } catch (StreamConstraintsException _) {
            throw new HttpProblem(413, "the body is past the limits of " + MAX_BODY_MIB + " MiB and 8 levels");
        } catch (JacksonException e) {
            throw new HttpProblem(400, "the body cannot be used: " + JsonMapping.damageIn(e));
        }
    }

    /** A failure that the operator can fix is sent with this status. */
    static <T> T unless(int status, Work<T> work) throws IOException, InterruptedException {
        try {
            return work.get();
        } catch (OperatorException e) {
            throw new HttpProblem(status, String.valueOf(e.getMessage()));
        }
    }

    static <T> T stored(Work<T> reading) throws InterruptedException {
        try {
            return reading.get();
        } catch (IOException e) {
            throw new HttpProblem(500, "the history cannot be read: " + FileProblem.of(e) + "; check --state.dir");
        }
    }

    /** A short list may stand for very many hosts, so it takes a turn. */
    static Optional<List<String>> hosts(Exchange exchange) throws InterruptedException {
        Optional<String> text = exchange.query("hosts");
        if (text.isPresent()) {
            exchange.takeTurn();
        }
        try {
            return text.map(Hostlist::parse);
        } catch (OperatorException e) {
            throw new HttpProblem(400, "hosts is " + e.getMessage());
        }
    }

    static Optional<Instant> time(Exchange exchange, String name) {
        try {
            return Optional.of(text(exchange, name))
                    .filter(text -> !text.isEmpty())
                    .map(text -> TimeText.parse(text, Instant.now()));
        } catch (OperatorException _) {
            throw new HttpProblem(400, name + " must be a time such as 2026-01-31T12:00:00Z, or 2h for two hours ago");
        }
    }

    record Paged(Page.Position page, @JsonUnwrapped Record body) {}

    static void object(Exchange exchange, Object body) throws IOException {
        exchange.setHeader("Cache-Control", "no-store");
        exchange.stream("application/json", out -> Json.writeLine(out, Json.of(body)));
    }

    /** Sends the part of a list that the request asks for, and where it lies. */
    static <T> void page(Exchange exchange, List<T> all, Function<List<T>, Record> body) throws IOException {
        Page page = Page.of(exchange);
        object(
                exchange,
                new Paged(new Page.Position(page.offset(), page.limit(), all.size()), body.apply(page.cut(all))));
    }

    /** Empty if it is not given. */
    static String text(Exchange exchange, String name) {
        String text = exchange.query(name).orElse("").strip();
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new HttpProblem(400, name + " is longer than " + MAX_TEXT_LENGTH + " characters");
        }
        return text;
    }

    static boolean flag(Exchange exchange, String name) {
        return switch (exchange.query(name).orElse("false")) {
            case "true", "1", "" -> true;
            case "false", "0" -> false;
            default -> throw new HttpProblem(400, name + " must be true or false");
        };
    }

    static <E extends Enum<E>> Optional<E> choice(Exchange exchange, String name, Class<E> type) {
        return exchange.query(name).map(word -> constant(name, word, type));
    }

    /** A list with commas; all of them if it is not given. */
    static <E extends Enum<E>> Set<E> choices(Exchange exchange, String name, Class<E> type) {
        Optional<String> words = exchange.query(name);
        if (words.isEmpty()) {
            return EnumSet.allOf(type);
        }
        Set<E> chosen = EnumSet.noneOf(type);
        for (String word : words.get().split(",", -1)) {
            chosen.add(constant(name, word, type));
        }
        return chosen;
    }

    private static <E extends Enum<E>> E constant(String name, String word, Class<E> type) {
        return WireName.parse(type, word.strip())
                .orElseThrow(() -> new HttpProblem(
                        400,
                        name + " must be one of "
                                + EnumSet.allOf(type).toString().toLowerCase(Locale.ROOT)));
    }
}
