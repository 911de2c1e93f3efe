package io.rdmawatch.server;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.NodeMonitor;
import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.output.json.GpudJson;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.platform.files.FileProblem;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** gpud's {@code /v1} routes, for its InfiniBand component, so that its clients and scripts work. */
public final class GpudRoutes {
    private static final int MAX_EVENTS = 10_000;
    private static final long LAST_SECOND = 253_402_300_799L;
    private static final Duration INFO_SINCE = Duration.ofMinutes(30);
    private static final String JSON = "application/json";
    private static final String YAML = "application/yaml";
    private static final Set<String> TAGS = Set.of("accelerator", "gpu", "nvidia", "infiniband", GpudJson.COMPONENT);

    private record Span(Instant start, Instant end) {}

    private final Agent agent;
    private final NodeMonitor verdict;
    private final StoredEvents events;

    public GpudRoutes(Agent agent, NodeMonitor verdict, StoredEvents events) {
        this.agent = agent;
        this.verdict = verdict;
        this.events = events;
    }

    public void addTo(Routes routes) {
        routes.get("/v1/components", exchange -> respond(exchange, json -> json.writeString(GpudJson.COMPONENT)));
        routes.get("/v1/states", this::states);
        routes.get("/v1/events", this::events);
        routes.get("/v1/info", this::info);
        routes.get("/v1/metrics", this::metrics);
        routes.get("/v1/components/trigger-check", this::triggerCheck);
        routes.get("/v1/components/trigger-tag", this::triggerTag);
        routes.add("POST", "/v1/health-states/set-healthy", this::setHealthy);
    }

    private void states(Exchange exchange) throws IOException {
        checkComponents(exchange, "components");
        respondWith(verdict.latest(), exchange);
    }

    private void triggerCheck(Exchange exchange) throws IOException, InterruptedException {
        String tag = exchange.query("tagName").orElse("");
        if (tag.isEmpty() && exchange.query("componentName").orElse("").isEmpty()) {
            throw new HttpProblem(400, "give componentName=" + GpudJson.COMPONENT + " or a tagName");
        }
        checkComponents(exchange, "componentName");
        if (!tag.isEmpty() && !TAGS.contains(tag)) {
            throw new HttpProblem(404, "no component has the tag " + tag);
        }
        respondWith(verdict.look(), exchange);
    }

    /** As in gpud, only a healthy component succeeds, and a tag that nothing has succeeds with an empty list. */
    private void triggerTag(Exchange exchange) throws IOException, InterruptedException {
        String tag = exchange.query("tagName").orElse("");
        if (tag.isEmpty()) {
            throw new HttpProblem(400, "give a tagName, such as tagName=" + GpudJson.COMPONENT);
        }
        boolean tagged = TAGS.contains(tag);
        boolean success = !tagged || verdict.look().health() == Health.HEALTHY;
        exchange.json(json -> {
            json.writeStartObject().writeArrayPropertyStart("components");
            if (tagged) {
                json.writeString(GpudJson.COMPONENT);
            }
            json.writeEndArray()
                    .writeNumberProperty("exit", success ? 0 : 1)
                    .writeBooleanProperty("success", success)
                    .writeEndObject();
        });
    }

    private void events(Exchange exchange) throws IOException {
        checkComponents(exchange, "components");
        Span span = spanOf(exchange, Duration.ZERO);
        List<Event> found = eventsIn(span);
        respond(exchange, json -> {
            startComponent(span, json);
            GpudJson.writeEvents(found, json);
            json.writeEndObject();
        });
    }

    private void info(Exchange exchange) throws IOException {
        checkComponents(exchange, "components");
        Span span = spanOf(exchange, since(exchange));
        List<Event> found = eventsIn(span);
        Observation now = agent.latest();
        respond(exchange, json -> {
            startComponent(span, json);
            json.writeObjectPropertyStart("info");
            GpudJson.writeStates(verdict.latest(), now.simulated(), json);
            GpudJson.writeEvents(found, json);
            GpudJson.writeMetrics(now.part(HostSnapshot.class), json);
            json.writeEndObject().writeEndObject();
        });
    }

    private void metrics(Exchange exchange) throws IOException {
        checkComponents(exchange, "components");
        Instant oldest = Instant.now().minus(since(exchange));
        Optional<HostSnapshot> host = agent.latest()
                .part(HostSnapshot.class)
                .filter(reading -> !reading.takenAt().isBefore(oldest));
        respond(exchange, json -> {
            json.writeStartObject().writeStringProperty("component", GpudJson.COMPONENT);
            GpudJson.writeMetrics(host, json);
            json.writeEndObject();
        });
    }

    private void setHealthy(Exchange exchange) throws IOException, InterruptedException {
        ChangeGuard.check(exchange);
        checkComponents(exchange, "components");
        try {
            verdict.clear();
        } catch (OperatorException e) {
            exchange.json(
                    400,
                    json -> json.writeStartObject()
                            .writeNumberProperty("code", 400)
                            .writeStringProperty("message", "failed to set healthy states")
                            .writeObjectPropertyStart("failed")
                            .writeStringProperty(GpudJson.COMPONENT, e.getMessage())
                            .writeEndObject()
                            .writeEndObject());
            return;
        }
        exchange.json(json -> json.writeStartObject()
                .writeNumberProperty("code", 200)
                .writeStringProperty("message", "set healthy states completed")
                .writeArrayPropertyStart("successful")
                .writeString(GpudJson.COMPONENT)
                .writeEndArray()
                .writeEndObject());
    }

    private void respondWith(Verdict current, Exchange exchange) throws IOException {
        respond(
                exchange,
                json -> GpudJson.writeComponent(current, agent.latest().simulated(), json));
    }

    private List<Event> eventsIn(Span span) {
        // Times are given in whole seconds, and the end's second is included.
        Instant until = span.end().truncatedTo(ChronoUnit.SECONDS).plusMillis(999);
        try {
            return events.find(new EventQuery(
                    span.start(),
                    until,
                    EnumSet.of(Subject.Type.NODE, Subject.Type.PORT),
                    "",
                    Severity.INFO,
                    MAX_EVENTS));
        } catch (IOException e) {
            throw new HttpProblem(500, "cannot read the history: " + FileProblem.of(e));
        }
    }

    private static void startComponent(Span span, JsonGenerator json) {
        json.writeStartObject()
                .writeStringProperty("component", GpudJson.COMPONENT)
                .writeStringProperty("startTime", GpudJson.time(span.start()))
                .writeStringProperty("endTime", GpudJson.time(span.end()));
    }

    /** An array of one element. As in gpud, the request's Content-Type picks the format; JSON is YAML too. */
    private static void respond(Exchange exchange, Consumer<JsonGenerator> element) throws IOException {
        String type = exchange.header("Content-Type")
                .orElse("")
                .replaceFirst(";.*", "")
                .strip();
        if (!type.isEmpty() && !type.equals(JSON) && !type.equals(YAML)) {
            throw new HttpProblem(400, "Content-Type must be " + JSON + " or " + YAML);
        }
        Consumer<JsonGenerator> array = json -> {
            element.accept(json.writeStartArray());
            json.writeEndArray();
        };
        boolean indent =
                type.equals(YAML) || exchange.header("json-indent").orElse("").equals("true");
        byte[] body = indent ? Json.indented(array) : Json.line(array);
        exchange.stream(type.isEmpty() ? JSON : type, out -> out.write(body));
    }

    private static void checkComponents(Exchange exchange, String parameter) {
        for (String name : exchange.query(parameter).orElse("").split(",", -1)) {
            if (!name.isBlank() && !name.strip().equals(GpudJson.COMPONENT)) {
                throw new HttpProblem(404, "component " + name + " not found; there is only " + GpudJson.COMPONENT);
            }
        }
    }

    private static Span spanOf(Exchange exchange, Duration byDefault) {
        Instant now = Instant.now();
        return new Span(timeOf(exchange, "startTime", now.minus(byDefault)), timeOf(exchange, "endTime", now));
    }

    private static Instant timeOf(Exchange exchange, String parameter, Instant byDefault) {
        String text = exchange.query(parameter).orElse("");
        if (text.isEmpty()) {
            return byDefault;
        }
        if (!text.matches("-?\\d{1,12}") || Math.abs(Long.parseLong(text)) > LAST_SECOND) {
            throw new HttpProblem(400, parameter + " must be a time in Unix seconds");
        }
        return Instant.ofEpochSecond(Long.parseLong(text));
    }

    private static Duration since(Exchange exchange) {
        String text = exchange.query("since").orElse("");
        try {
            return text.isEmpty() ? INFO_SINCE : GoDuration.parse(text);
        } catch (OperatorException e) {
            throw new HttpProblem(400, "since: " + e.getMessage());
        }
    }
}
