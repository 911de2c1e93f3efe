package io.rdmawatch.output.json;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.output.prometheus.HealthMetrics;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;

/** Verdicts and events in the shapes of gpud's API, as its InfiniBand component. */
public final class GpudJson {
    public static final String COMPONENT = HealthMetrics.GPUD_COMPONENT;

    /** The faults that a person can fix at the rack. */
    private static final Set<FindingKind> OF_HARDWARE = Set.of(
            FindingKind.PORT_DOWN,
            FindingKind.DEVICE_GONE,
            FindingKind.TOO_FEW_PORTS,
            FindingKind.TOO_SLOW,
            FindingKind.FLAPPING,
            FindingKind.LINK_INTEGRITY,
            FindingKind.LINK_ERRORS,
            FindingKind.THRESHOLD);

    private GpudJson() {}

    /** {@code {"component": ..., "states": [...]}}. */
    public static void writeComponent(Verdict verdict, boolean simulated, JsonGenerator json) {
        json.writeStartObject().writeStringProperty("component", COMPONENT);
        writeStates(verdict, simulated, json);
        json.writeEndObject();
    }

    /** The field {@code states}. gpud has no word for unknown: it is Degraded, with an error. */
    public static void writeStates(Verdict verdict, boolean simulated, JsonGenerator json) {
        String health = switch (verdict.health()) {
            case HEALTHY -> "Healthy";
            case DEGRADED -> "Degraded";
            case UNKNOWN -> verdict.initializing() ? "Initializing" : "Degraded";
            case UNHEALTHY -> "Unhealthy";
        };
        json.writeArrayPropertyStart("states")
                .writeStartObject()
                .writeStringProperty("time", time(verdict.time()))
                .writeStringProperty("component", COMPONENT)
                .writeStringProperty("name", COMPONENT)
                .writeStringProperty("health", health)
                .writeStringProperty("reason", verdict.reason());
        String unchecked = verdict.textsOf(Health.UNKNOWN);
        if (!unchecked.isEmpty()) {
            json.writeStringProperty("error", unchecked);
        }
        writeActions(verdict, json);
        writeExtraInfo(verdict, simulated, json);
        json.writeEndObject().writeEndArray();
    }

    /** The field {@code events}: newest first, and null for none, as gpud has it. */
    public static void writeEvents(List<Event> oldestFirst, JsonGenerator json) {
        if (oldestFirst.isEmpty()) {
            json.writeNullProperty("events");
            return;
        }
        json.writeArrayPropertyStart("events");
        for (Event event : oldestFirst.reversed()) {
            String type = switch (event.severity()) {
                case INFO -> "Info";
                case WARNING -> "Warning";
                case CRITICAL -> "Critical";
            };
            json.writeStartObject()
                    .writeStringProperty("component", COMPONENT)
                    .writeStringProperty("time", time(event.time()))
                    .writeStringProperty("name", event.kind())
                    .writeStringProperty("type", type)
                    .writeStringProperty("message", event.text())
                    .writeEndObject();
        }
        json.writeEndArray();
    }

    /** The field {@code metrics}: gpud's one gauge, from the latest reading. */
    public static void writeMetrics(Optional<HostSnapshot> host, JsonGenerator json) {
        Map<String, Long> linkDowns = host.map(HealthMetrics::linkDownedByPort).orElse(Map.of());
        if (host.isEmpty() || linkDowns.isEmpty()) {
            json.writeNullProperty("metrics");
            return;
        }
        json.writeArrayPropertyStart("metrics");
        linkDowns.forEach((port, count) -> json.writeStartObject()
                .writeNumberProperty("unix_seconds", host.get().takenAt().getEpochSecond())
                .writeStringProperty("name", HealthMetrics.GPUD_LINK_DOWNED.name())
                .writeObjectPropertyStart("labels")
                .writeStringProperty("device_port", port)
                .writeEndObject()
                .writeNumberProperty("value", count)
                .writeEndObject());
        json.writeEndArray();
    }

    /** RFC 3339, in UTC and whole seconds. */
    public static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static void writeActions(Verdict verdict, JsonGenerator json) {
        var actions = new LinkedHashSet<String>();
        boolean inspect = false;
        for (Finding finding : verdict.findings()) {
            if (finding.health() == verdict.health()) {
                actions.add(finding.action());
                inspect |= finding.health() == Health.UNHEALTHY && OF_HARDWARE.contains(finding.kind());
            }
        }
        if (!actions.isEmpty()) {
            json.writeObjectPropertyStart("suggested_actions")
                    .writeStringProperty("description", String.join(" ", actions))
                    .writeArrayPropertyStart("repair_actions")
                    .writeString(inspect ? "HARDWARE_INSPECTION" : "IGNORE_NO_ACTION_REQUIRED")
                    .writeEndArray()
                    .writeEndObject();
        }
    }

    private static void writeExtraInfo(Verdict verdict, boolean simulated, JsonGenerator json) {
        var extra = new LinkedHashMap<String, String>();
        extra.put("degraded", verdict.health() == Health.DEGRADED ? "" : verdict.textsOf(Health.DEGRADED));
        extra.put("monitor", String.join("; ", verdict.notes()));
        extra.put("silenced", verdict.silenced().stream().map(Finding::text).collect(Collectors.joining("; ")));
        extra.put("simulated", simulated ? "true" : "");
        extra.values().removeIf(String::isEmpty);
        if (!extra.isEmpty()) {
            json.writeObjectPropertyStart("extra_info");
            extra.forEach(json::writeStringProperty);
            json.writeEndObject();
        }
    }
}
