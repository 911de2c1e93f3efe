package io.rdmawatch.output.json;

import io.rdmawatch.model.health.HostStatus;
import io.rdmawatch.model.host.HostCounter;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.owner.PodName;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;

/** This host's devices and ports as {@code status} gives them. */
public final class StatusJson {
    private final HostStatus status;
    private final boolean withCounters;
    private final JsonGenerator json;

    private StatusJson(HostStatus status, boolean withCounters, JsonGenerator json) {
        this.status = status;
        this.withCounters = withCounters;
        this.json = json;
    }

    /** Every device, or the one that is given with all its counters. */
    public static void write(HostStatus status, Optional<HostDevice> only, JsonGenerator json) {
        json.writeStartObject();
        Fields.time(json, "time", status.host().takenAt());
        json.writeBooleanProperty("simulated", status.simulated())
                .writeStringProperty("hostname", status.host().machine().hostname())
                .writeStringProperty("health", status.verdict().health().word());
        Fields.objects(json, "findings", status.verdict().findings(), finding -> {
            Fields.word(json, "kind", finding.kind());
            json.writeStringProperty("health", finding.health().word());
            Fields.textIfAny(json, "device", finding.device());
            json.writeStringProperty("text", finding.text()).writeStringProperty("action", finding.action());
        });
        var writer = new StatusJson(status, only.isPresent(), json);
        Fields.objects(json, "devices", only.map(List::of).orElse(status.host().devices()), writer::writeDevice);
        json.writeEndObject();
    }

    private void writeDevice(HostDevice device) {
        json.writeStringProperty("name", device.name())
                .writeBooleanProperty("efa", device.identity().efa());
        Fields.textIfAny(json, "driver", device.identity().driver());
        Fields.textIfAny(json, "firmware", device.identity().firmware());
        Fields.textIfAny(json, "pci_address", device.identity().pciAddress());
        Fields.textIfAny(json, "eni", status.owners().eniOf(device));
        Fields.texts(
                json,
                "pods",
                status.owners().podsOf(device).stream().map(PodName::label).toList());
        Fields.textIfAny(json, "problem", device.attempt().problem());
        writeCounters(device.counters());
        Fields.objects(json, "ports", device.ports(), port -> writePort(device, port));
    }

    private void writePort(HostDevice device, HostPort port) {
        json.writeNumberProperty("port", port.number());
        Fields.word(json, "state", port.state());
        Fields.word(json, "physical_state", port.physicalState());
        port.linkRate()
                .ifPresent(rate -> json.writeNumberProperty("rate_bytes_per_second", (long) rate.bytesPerSecond()));
        Fields.textIfAny(json, "link_layer", port.address().linkLayer());
        Fields.textIfAny(json, "netdev", port.address().netdev());
        HostStatus.errorsOf(port).ifPresent(errors -> Fields.unsigned(json, "errors", errors));
        status.healthOf(device, port).ifPresent(health -> json.writeStringProperty("health", health.word()));
        writeCounters(port.counters());
    }

    private void writeCounters(HostCounters counters) {
        if (!withCounters) {
            return;
        }
        Fields.objects(json, "counters", counters.values().entrySet(), entry -> {
            HostCounter counter = entry.getKey();
            json.writeStringProperty("name", counter.file()).writeStringProperty("path", counter.path());
            json.writeNumberProperty("value", counter.scaled(entry.getValue()));
            Fields.textIfAny(json, "unit", counter.unit().label);
            Fields.word(json, "class", counter.counterClass());
            json.writeBooleanProperty("saturated", counters.isSaturated(counter))
                    .writeStringProperty("meaning", counter.meaning());
        });
    }
}
