package io.rdmawatch.store;

import io.rdmawatch.model.fabric.DeviceReading;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SubnetManager;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.Topology;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;

/** Writes the fabric's part of a snapshot file. Counters stand under perfquery's names, as the ports count them. */
final class SavedFabricWriter {
    private final FabricSnapshot fabric;
    private final JsonGenerator json;

    private SavedFabricWriter(FabricSnapshot fabric, JsonGenerator json) {
        this.fabric = fabric;
        this.json = json;
    }

    static void write(FabricSnapshot fabric, JsonGenerator json) {
        new SavedFabricWriter(fabric, json).write();
    }

    private void write() {
        json.writeStartObject().writeStringProperty("taken_at", fabric.takenAt().toString());
        SavedValues.writeSeconds(json, "seconds", fabric.took());
        fabric.datagrams().ifPresent(count -> json.writeNumberProperty("datagrams", count));
        writeScope(fabric.scope());
        writeDiscovery(fabric.discovery());
        writeManager(fabric.subnetManager());
        json.writeArrayPropertyStart("devices");
        for (int index = 0; index < fabric.readings().size(); index++) {
            writeDevice(index);
        }
        json.writeEndArray().writeEndObject();
    }

    private void writeScope(SweepScope scope) {
        json.writeStringProperty("shard", scope.shard().toString()).writeObjectPropertyStart("collected");
        new TreeMap<>(scope.groups())
                .forEach((kind, groups) -> SavedValues.writeTexts(
                        json,
                        SavedValues.word(kind),
                        groups.stream().sorted().map(SavedValues::word).toList()));
        json.writeEndObject();
    }

    private void writeDiscovery(Discovery discovery) {
        json.writeObjectPropertyStart("discovery")
                .writeStringProperty("at", discovery.at().toString());
        SavedValues.writeSeconds(json, "seconds", discovery.took());
        json.writeNumberProperty("errors", discovery.errors())
                .writeNumberProperty("timeouts", discovery.timeouts())
                .writeStringProperty("problem", discovery.problem())
                .writeArrayPropertyStart("duplicate_guids");
        for (Topology.DuplicateGuid duplicate : discovery.topology().duplicates()) {
            json.writeStartObject().writeStringProperty("guid", Guid.text(duplicate.guid()));
            writePortId("seen_from", duplicate.seenFrom());
            json.writeEndObject();
        }
        json.writeEndArray().writeEndObject();
    }

    private void writeManager(SubnetManager manager) {
        json.writeObjectPropertyStart("subnet_manager");
        switch (manager) {
            case SubnetManager.Unknown _ -> json.writeStringProperty("state", "unknown");
            case SubnetManager.Missing _ -> json.writeStringProperty("state", "missing");
            case SubnetManager.Master master ->
                json.writeStringProperty("state", "master")
                        .writeStringProperty("guid", Guid.text(master.guid()))
                        .writeNumberProperty("lid", master.lid());
        }
        json.writeEndObject();
    }

    private void writeDevice(int index) {
        FabricDevice device = fabric.topology().devices().get(index);
        json.writeStartObject()
                .writeStringProperty("name", device.name())
                .writeStringProperty("kind", SavedValues.word(device.kind()))
                .writeStringProperty("guid", Guid.text(device.guid()))
                .writeStringProperty("node_guid", Guid.text(device.nodeGuid()))
                .writeNumberProperty("lid", device.lid())
                .writeBooleanProperty("remembered", device.remembered());
        DeviceReading reading = fabric.readings().get(index);
        Optional.ofNullable(reading.base()).ifPresent(attempt -> SavedValues.writeAttempt(json, "attempt", attempt));
        Optional.ofNullable(reading.errorDetails())
                .ifPresent(attempt -> SavedValues.writeAttempt(json, "error_details_attempt", attempt));
        json.writeArrayPropertyStart("ports");
        int row = fabric.topology().firstRow(index);
        for (FabricPort port : device.ports()) {
            writePort(port, row++);
        }
        json.writeEndArray().writeEndObject();
    }

    private void writePort(FabricPort port, int row) {
        json.writeStartObject()
                .writeNumberProperty("port", port.number())
                .writeStringProperty("state", SavedValues.word(port.state()))
                .writeStringProperty("physical_state", SavedValues.word(port.physical()));
        Optional.ofNullable(port.rate())
                .ifPresent(rate -> json.writeObjectPropertyStart("rate")
                        .writeNumberProperty("lanes", rate.lanes())
                        .writeStringProperty("speed", SavedValues.word(rate.speed()))
                        .writeEndObject());
        json.writeArrayPropertyStart("enabled_lanes");
        port.abilities().lanes().stream().sorted().forEach(lanes -> json.writeNumber(lanes.intValue()));
        json.writeEndArray();
        SavedValues.writeTexts(
                json,
                "enabled_speeds",
                port.abilities().speeds().stream()
                        .sorted()
                        .map(SavedValues::word)
                        .toList());
        Optional.ofNullable(port.peer()).ifPresent(peer -> writePortId("peer", peer));
        writeCounters(fabric.counters(), row);
        json.writeEndObject();
    }

    private void writeCounters(PortCounters counters, int row) {
        json.writeObjectPropertyStart("counters");
        for (FabricCounter counter : FabricCounter.ALL) {
            if (counters.has(row, counter)) {
                SavedValues.writeUnsigned(json, counter.field, counters.get(row, counter));
            }
        }
        json.writeEndObject();
        if (counters.hasSaturated(row)) {
            SavedValues.writeTexts(
                    json,
                    "saturated",
                    FabricCounter.ALL.stream()
                            .filter(counter -> counters.isSaturated(row, counter))
                            .map(counter -> counter.field)
                            .toList());
        }
    }

    private void writePortId(String name, PortId port) {
        json.writeObjectPropertyStart(name)
                .writeStringProperty("guid", Guid.text(port.guid()))
                .writeNumberProperty("port", port.port())
                .writeEndObject();
    }
}
