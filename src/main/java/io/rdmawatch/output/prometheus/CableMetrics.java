package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.Fec;
import io.rdmawatch.model.cable.Margin;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.SignalQuality;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.Topology;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The fabric's cables: seven series for each port at most. Lanes, limits and histograms are in the API. */
public final class CableMetrics {
    private static final String PREFIX = "rdmawatch_cable_";
    private static final Family INFO =
            Family.gauge(PREFIX + "info", "1, with the identity of the module or cable in a port of the fabric.");
    private static final Family FIRMWARE = Family.gauge(
            "rdmawatch_fabric_firmware_info", "1, with the firmware version and PSID of a switch or adapter.");
    private static final Family DEVICES =
            Family.gauge(PREFIX + "devices", "Devices by whether their access registers were read.");
    private static final Family ROUND_STARTED =
            Family.gauge(PREFIX + "round_timestamp_seconds", "When the latest round of reading all cables began.");
    private static final Family ROUND_SECONDS =
            Family.gauge(PREFIX + "round_duration_seconds", "How long that round took.");
    private static final Family ROUND_MADS =
            Family.gauge(PREFIX + "round_mads", "The MADs that it sent, retries included.");

    private record PortGauge(Family family, Function<CableEnd, Optional<Double>> value) {
        PortGauge(String name, String help, Function<CableEnd, Optional<Double>> value) {
            this(Family.gauge(PREFIX + name, help), value);
        }
    }

    private static final List<PortGauge> GAUGES = List.of(
            new PortGauge(
                    "margin_ratio",
                    "How far a port is from its nearest limit of light, temperature or bit errors: 1 is ample, and 0 at the limit.",
                    end -> Margin.of(end).map(Margin::ratio)),
            new PortGauge(
                    "raw_bit_error_ratio",
                    "Received bit errors before FEC, between the last two readings.",
                    end -> ber(end, SignalQuality.Ratios::raw)),
            new PortGauge(
                    "effective_bit_error_ratio",
                    "Received bit errors after FEC, over up to 125 minutes.",
                    end -> ber(end, SignalQuality.Ratios::effective)),
            new PortGauge(
                    "symbol_bit_error_ratio",
                    "Received bit errors after FEC and retransmission, over up to 125 minutes.",
                    end -> ber(end, SignalQuality.Ratios::symbol)),
            new PortGauge(
                    "temperature_celsius",
                    "The temperature of the module in a port.",
                    end -> measured(end, Quantity.TEMPERATURE).map(Measurement::max)),
            new PortGauge(
                    "min_receive_power_watts",
                    "The light on the weakest lane of a port whose link is up.",
                    end -> measured(end, Quantity.RECEIVE_POWER)
                            .filter(_ -> end.signal().isPresent())
                            .map(Measurement::min)));

    /** NaN is an absent value. */
    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Row(LinkEnd end, Labels labels, double[] values) {}

    /** The values change only with the survey, and scrapes come far more often. */
    private WeakReference<CableSurvey> rowsOf = new WeakReference<>(null);

    private List<Row> rows = List.of();

    public void write(Observation now, MetricWriter out) {
        now.part(CableSurvey.class).ifPresent(survey -> {
            writeRound(survey, out);
            now.part(FabricSnapshot.class)
                    .filter(sweep -> !sweep.discovery().isFailure())
                    .ifPresent(sweep -> {
                        writeFirmware(survey, sweep, out);
                        writePorts(survey, rows(survey, sweep), out);
                    });
        });
    }

    private static void writeRound(CableSurvey survey, MetricWriter out) {
        out.begin(DEVICES);
        for (CableSurvey.Access access : CableSurvey.Access.values()) {
            out.count(Labels.of("access", WireName.of(access)), survey.count(access));
        }
        out.begin(ROUND_STARTED);
        out.count(Labels.NONE, survey.lastRound().startedAt().getEpochSecond());
        out.begin(ROUND_SECONDS);
        out.seconds(Labels.NONE, survey.lastRound().took());
        out.begin(ROUND_MADS);
        out.count(Labels.NONE, survey.lastRound().madsSent());
    }

    private static void writeFirmware(CableSurvey survey, FabricSnapshot sweep, MetricWriter out) {
        out.begin(FIRMWARE);
        for (FabricDevice device : sweep.topology().devices()) {
            Optional.ofNullable(survey.devices().get(device.guid()))
                    .filter(_ -> sweep.scope().exports(device))
                    .map(CableSurvey.Device::firmware)
                    .ifPresent(firmware -> out.count(
                            Labels.of(
                                    "guid",
                                    Guid.text(device.guid()),
                                    "name",
                                    device.name(),
                                    "version",
                                    firmware.version(),
                                    "psid",
                                    firmware.psid()),
                            1));
        }
    }

    private static void writePorts(CableSurvey survey, List<Row> rows, MetricWriter out) {
        out.begin(INFO);
        for (Row row : rows) {
            survey.port(row.end.id()).ifPresent(port -> out.count(identity(row.end, port), 1));
        }
        for (int i = 0; i < GAUGES.size(); i++) {
            out.begin(GAUGES.get(i).family);
            for (Row row : rows) {
                if (!Double.isNaN(row.values[i])) {
                    out.value(row.labels, row.values[i]);
                }
            }
        }
    }

    private static Labels identity(LinkEnd end, PortReading port) {
        Optional<Transceiver> module = Optional.ofNullable(port.module());
        return Labels.of(
                "fec", port.fec() == Fec.UNKNOWN || port.link().rate() == null ? "" : port.fec().title,
                "guid", Guid.text(end.guid()),
                "kind", module.map(known -> WireName.of(known.kind())).orElse(""),
                "length_meters",
                        module.flatMap(known -> known.lengthMeters().stream()
                                        .mapToObj(Double::toString)
                                        .findFirst())
                                .orElse(""),
                "name", end.name(),
                "part_number", module.map(Transceiver::partNumber).orElse(""),
                "port", Integer.toString(end.port()),
                "serial_number", port.serialNumber(),
                "vendor", module.map(Transceiver::vendor).orElse(""));
    }

    private synchronized List<Row> rows(CableSurvey survey, FabricSnapshot sweep) {
        if (!rowsOf.refersTo(survey)) {
            Topology topology = sweep.topology();
            rows = IntStream.range(0, topology.rows())
                    .filter(row -> sweep.scope().exports(topology.deviceAt(row))
                            && survey.port(topology.idAt(row))
                                    .filter(port -> port.module() != null || port.errors() != null)
                                    .isPresent())
                    .mapToObj(row -> rowOf(
                            survey,
                            topology.end(
                                    topology.deviceAt(row), topology.portAt(row).number())))
                    .toList();
            rowsOf = new WeakReference<>(survey);
        }
        return rows;
    }

    private static Row rowOf(CableSurvey survey, LinkEnd end) {
        CableEnd known = survey.end(end, CableHistory.EMPTY);
        return new Row(
                end,
                Labels.of("guid", Guid.text(end.guid()), "port", Integer.toString(end.port())),
                GAUGES.stream()
                        .mapToDouble(gauge -> gauge.value.apply(known).orElse(Double.NaN))
                        .toArray());
    }

    private static Optional<Double> ber(
            CableEnd end, Function<SignalQuality.Ratios, Optional<SignalQuality.Ber>> kind) {
        return end.signal().flatMap(SignalQuality::recent).flatMap(kind).map(SignalQuality.Ber::ratio);
    }

    private static Optional<Measurement> measured(CableEnd end, Quantity quantity) {
        return end.module().flatMap(module -> module.diagnostics().ofPort(quantity));
    }
}
