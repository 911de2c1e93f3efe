package io.rdmawatch.output.web;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkEnd;
import io.rdmawatch.output.json.LinksJson;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import tools.jackson.core.JsonGenerator;

/** One device of the fabric, or one link, in full. Each method writes fields into an open object. */
public final class DeviceJson {
    private DeviceJson() {}

    public static void writeList(List<FabricMap.Device> devices, JsonGenerator json) {
        Fields.objects("devices", devices, json, device -> writeSummary(device, json));
    }

    public static void writeDevice(FabricMap map, FabricMap.Device device, Observation now, JsonGenerator json) {
        long guid = device.end().guid();
        writeSummary(device, json);
        if (device.end().kind() == NodeKind.SWITCH) {
            json.writeNumberProperty("tier", map.placeOf(guid).tier());
        }
        json.writeArrayPropertyStart("findings");
        map.report().findings().stream()
                .filter(each -> each.subject() != null && each.subject().guid() == guid)
                .forEach(each -> LinksJson.write(each, json));
        json.writeEndArray();
        writePorts(
                device,
                now.part(FabricSnapshot.class).map(FabricSnapshot::topology).orElse(Topology.EMPTY),
                json);
        now.part(HardwareSurvey.class).stream()
                .flatMap(survey -> survey.switches().stream())
                .filter(entry -> entry.guid() == guid)
                .findFirst()
                .ifPresent(entry -> writeHardware(entry, json));
    }

    /** The link as it was judged, and the counters of its ends from the latest sweep. */
    public static void writeLink(Link link, Observation now, JsonGenerator json) {
        LinksJson.write(link, json.writeName("link"));
        Optional<FabricSnapshot> sweep = now.part(FabricSnapshot.class);
        Fields.objects("counters", FabricCounter.ALL, json, counter -> {
            json.writeStringProperty("name", counter.field);
            json.writeStringProperty("unit", unitOf(counter));
            sweep.ifPresent(snapshot -> {
                writeCounter("a", link.a().end(), counter, snapshot, json);
                writeCounter("b", link.b().end(), counter, snapshot, json);
            });
        });
    }

    private static String unitOf(FabricCounter counter) {
        return switch (counter) {
            case TRANSMIT_DATA, RECEIVE_DATA -> "bytes";
            case TRANSMIT_WAIT -> "ticks";
            case FEC_CORRECTED_BLOCKS, FEC_UNCORRECTABLE_BLOCKS -> "blocks";
            case SYMBOL_ERRORS,
                    LINK_ERROR_RECOVERIES,
                    LINK_DOWNED,
                    LOCAL_LINK_INTEGRITY_ERRORS,
                    EXCESSIVE_BUFFER_OVERRUNS -> "events";
            default -> "packets";
        };
    }

    private static void writeCounter(
            String side, LinkEnd end, FabricCounter counter, FabricSnapshot sweep, JsonGenerator json) {
        int row = sweep.topology().rowOf(end.id());
        if (row >= 0 && sweep.counters().has(row, counter)) {
            Fields.count(
                    "value", sweep.counters().get(row, counter), counter.scale, json.writeObjectPropertyStart(side));
            json.writeBooleanProperty("saturated", sweep.counters().isSaturated(row, counter));
            json.writeEndObject();
        }
    }

    private static void writeSummary(FabricMap.Device device, JsonGenerator json) {
        Fields.device(device.end(), json);
        json.writeStringProperty("health", device.health().word());
        FabricMap.writeBundle("cables", device.bundleOf(_ -> true), json);
    }

    /** A device that is gone still has the ports of its remembered cables. */
    private static void writePorts(FabricMap.Device device, Topology topology, JsonGenerator json) {
        long guid = device.end().guid();
        var links = new HashMap<Integer, Link>();
        device.links()
                .forEach(link -> link.sides().stream()
                        .filter(side -> side.end().guid() == guid)
                        .forEach(side -> links.put(side.end().port(), link)));
        var ports = new HashMap<Integer, FabricPort>();
        topology.device(guid).ifPresent(found -> found.ports().forEach(port -> ports.put(port.number(), port)));
        var numbers = new TreeSet<>(links.keySet());
        numbers.addAll(ports.keySet());
        Fields.objects("ports", numbers, json, number -> {
            json.writeNumberProperty("number", number);
            Optional.ofNullable(ports.get(number))
                    .ifPresent(port -> json.writeStringProperty("physical_state", port.physical().label));
            Optional.ofNullable(links.get(number)).ifPresent(link -> LinksJson.write(link, json.writeName("link")));
        });
    }

    private static void writeHardware(HardwareSurvey.Entry entry, JsonGenerator json) {
        SwitchHardware hardware = entry.hardware();
        Fields.time("time", entry.at(), json.writeObjectPropertyStart("hardware"));
        Fields.text("problem", entry.attempt().problem(), json);
        Fields.text("part_number", hardware.identity().partNumber(), json);
        Fields.text("serial_number", hardware.identity().serialNumber(), json);
        Fields.text("firmware", hardware.identity().firmware(), json);
        Optional.ofNullable(hardware.uptime()).ifPresent(uptime -> Fields.seconds("uptime_seconds", uptime, json));
        Fields.number("celsius", hardware.celsius(), json);
        Fields.text("fan_status", hardware.fanStatus(), json);
        Fields.objects("supplies", hardware.supplies(), json, supply -> {
            json.writeNumberProperty("number", supply.number());
            Fields.text("status", supply.status(), json);
            Fields.text("dc_status", supply.dcStatus(), json);
            Fields.text("fan_status", supply.fanStatus(), json);
            Fields.number("watts", supply.watts(), json);
        });
        Fields.objects("fans", hardware.fanRpm().entrySet(), json, fan -> {
            json.writeNumberProperty("number", fan.getKey());
            Fields.number("rpm", fan.getValue(), json);
        });
        json.writeEndObject();
    }
}
