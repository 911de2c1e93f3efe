package io.rdmawatch.source.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Backoff;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.JsonMapping;
import io.rdmawatch.source.kubernetes.ApiServer.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A copy of one collection of the API: a list, and then a watch from where the list ended. */
final class ResourceWatch<T> implements AutoCloseable {
    private static final long MAX_MIB = 256;
    private static final int MAX_DEPTH = 500;
    private static final JsonMapper JSON = JsonMapping.mapper(MAX_MIB, MAX_DEPTH);
    private static final Duration LIST_IDLE_TIMEOUT = Duration.ofSeconds(30);
    private static final int MIN_WATCH_SECONDS = 150;

    private final ApiServer server;
    private final String resource;
    private final String collection;
    private final Function<JsonNode, T> parse;
    private final CountDownLatch tried = new CountDownLatch(1);
    private final Backoff backoff = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    private final Thread thread;
    private volatile @Nullable Map<String, T> items;
    private volatile String problem = "";
    private String version = "";

    /** {@code collection} is a path and the start of a query, ending in {@code ?} or {@code &}. */
    ResourceWatch(ApiServer server, String resource, String collection, Function<JsonNode, T> parse) {
        this.server = server;
        this.resource = resource;
        this.collection = collection;
        this.parse = parse;
        // An interrupt ends a virtual thread's wait on a socket.
        this.thread = Thread.ofVirtual().name("watch " + resource).unstarted(this::run);
    }

    ResourceWatch<T> start() {
        thread.start();
        return this;
    }

    /** The latest that is known, also while the server is away. Empty until a list has succeeded. */
    Optional<List<T>> items() {
        return Optional.ofNullable(items).map(known -> List.copyOf(known.values()));
    }

    /** Why the copy is missing or may be stale, or empty text. */
    String problem() {
        return tried.getCount() > 0 ? "no list of " + resource + " from " + server.url() + " yet" : problem;
    }

    /** Whether the first list has succeeded or failed by a time of {@link System#nanoTime}. */
    boolean awaitFirstTry(long deadline) throws InterruptedException {
        return tried.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    /** Lists if need be, and follows one watch to its end. Gives the pause before the next step. */
    Duration step() {
        Duration asked = Duration.ZERO;
        try {
            if (version.isEmpty()) {
                list();
            }
            follow();
            backoff.reset();
        } catch (RefusedException e) {
            asked = e.retryAfter;
            refused(e);
        } catch (IOException e) {
            problem = server.describe(e, resource);
        } catch (JacksonIOException e) {
            problem = server.describe(requireNonNull(e.getCause()), resource);
        } catch (JacksonException e) {
            String fault = e instanceof StreamConstraintsException
                    ? "past the limits of " + MAX_MIB + " MiB and " + MAX_DEPTH + " levels"
                    : "not whole JSON";
            problem = server.describe(new IOException("its response is " + fault, e), resource);
        } catch (OperatorException e) {
            problem = String.valueOf(e.getMessage());
        } catch (RuntimeException e) {
            // If the thread ended here, a stale copy would pass for a current one.
            problem = "cannot watch " + resource + ": " + e;
            version = "";
        }
        tried.countDown();
        return Collections.max(List.of(asked, backoff.next()));
    }

    private void refused(RefusedException refusal) {
        // An expired version is routine. A timeout is the response to one that is too new, as after a restore of etcd.
        if (refusal.status == HttpURLConnection.HTTP_GONE || refusal.status == HttpURLConnection.HTTP_GATEWAY_TIMEOUT) {
            version = "";
        }
        if (refusal.status != HttpURLConnection.HTTP_GONE || items == null) {
            problem = server.describe(refusal, resource);
        }
    }

    private void run() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                Thread.sleep(step());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** The first list may come from the server's cache. A later one must not, or it could go back in time. */
    private void list() throws IOException {
        try (InputStream body =
                server.open(collection + (items == null ? "resourceVersion=0" : ""), LIST_IDLE_TIMEOUT)) {
            takeList(body);
        }
    }

    void takeList(InputStream body) throws IOException {
        var listed = new ConcurrentHashMap<String, T>();
        String listedVersion = "";
        try (JsonParser json = JSON.createParser(body)) {
            json.nextToken();
            for (String field = json.nextName(); field != null; field = json.nextName()) {
                if (json.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
                    while (json.nextToken() == JsonToken.START_OBJECT) {
                        JsonNode item = json.readValueAsTree();
                        listed.put(keyOf(item), parse.apply(item));
                    }
                } else if (field.equals("metadata")) {
                    listedVersion = json.<JsonNode>readValueAsTree()
                            .path("resourceVersion")
                            .asString("");
                } else {
                    json.skipChildren();
                }
            }
        }
        if (listedVersion.isEmpty()) {
            throw new IOException("its response is not a list");
        }
        items = listed;
        version = listedVersion;
        tried.countDown();
    }

    private void follow() throws IOException {
        int seconds = MIN_WATCH_SECONDS + ThreadLocalRandom.current().nextInt(MIN_WATCH_SECONDS);
        String query = "watch=true&allowWatchBookmarks=true&timeoutSeconds=" + seconds + "&resourceVersion="
                + URLEncoder.encode(version, UTF_8);
        try (InputStream body = server.open(collection + query, LIST_IDLE_TIMEOUT.plusSeconds(seconds))) {
            problem = "";
            takeEvents(body);
        }
    }

    void takeEvents(InputStream body) throws IOException {
        try (JsonParser json = JSON.createParser(body)) {
            while (json.nextToken() != null) {
                apply(json.readValueAsTree());
            }
        }
    }

    private void apply(JsonNode event) throws IOException {
        JsonNode object = event.path("object");
        switch (event.path("type").asString("")) {
            case "ADDED", "MODIFIED" -> requireNonNull(items).put(keyOf(object), parse.apply(object));
            case "DELETED" -> requireNonNull(items).remove(keyOf(object));
            case "ERROR" -> throw new RefusedException(object.path("code").asInt(0), Duration.ZERO);
            default -> {}
        }
        version = object.at("/metadata/resourceVersion").asString(version);
    }

    private static String keyOf(JsonNode object) {
        return object.at("/metadata/namespace").asString("") + "/"
                + object.at("/metadata/name").asString("");
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
