package io.rdmawatch.output.terminal;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CablePort;
import io.rdmawatch.model.cable.InstalledCable;
import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.cable.Margin;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.SignalQuality;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.links.LinksJson;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An inventory for a spreadsheet or a return form: a row for each end of a cable. What is not known is an empty cell. */
public final class CablesCsv {
    private static final List<String> HEADINGS = List.of(
            ("name guid port label host other_name other_port state rate vendor part_number serial_number kind length_meters margin"
                            + " limited_by raw_ber effective_ber symbol_ber temperature_celsius min_receive_power_dbm last_link_down findings problem")
                    .split(" "));

    private CablesCsv() {}

    public static void print(List<InstalledCable> cables, PrintStream out) {
        var csv = new Csv(out);
        csv.row(HEADINGS);
        cables.forEach(cable -> cable.ends()
                .forEach(end -> csv.row(cells(cable, end)
                        .map(cell -> cell instanceof Optional<?> known
                                ? known.map(Object.class::cast).orElse("")
                                : cell)
                        .toList())));
    }

    private static Stream<Object> cells(InstalledCable cable, CableEnd end) {
        CablePort port = end.port();
        Optional<CablePort> other = cable.ends().stream()
                .map(CableEnd::port)
                .filter(each -> !each.equals(port))
                .findFirst();
        Optional<Transceiver> module = end.module();
        Optional<SignalQuality.Ratios> ratios = end.signal().flatMap(SignalQuality::recent);
        Optional<Margin> margin = Margin.of(end);
        return Stream.of(
                port.name(),
                port.guid(),
                Optional.of(port.port()).filter(number -> number != 0),
                port.label(),
                port.host(),
                other.map(CablePort::name),
                other.map(CablePort::numberOrLabel),
                cable.state(),
                cable.rate(),
                module.map(Transceiver::vendor),
                module.map(Transceiver::partNumber),
                end.serialNumber(),
                module.map(known -> WireName.of(known.kind())),
                module.flatMap(known -> known.lengthMeters().stream().boxed().findFirst()),
                margin.map(Margin::ratio),
                margin.filter(known -> known.ratio() < 1).map(Margin::limitedBy),
                ratios.flatMap(SignalQuality.Ratios::raw).map(ber -> rounded(ber.ratio())),
                ratios.flatMap(SignalQuality.Ratios::effective).map(ber -> rounded(ber.ratio())),
                ratios.flatMap(SignalQuality.Ratios::symbol).map(ber -> rounded(ber.ratio())),
                module.flatMap(known -> known.diagnostics().temperatureCelsius())
                        .map(measured -> rounded(measured.max())),
                module.flatMap(known -> known.diagnostics().ofPort(Quantity.RECEIVE_POWER))
                        .map(light -> rounded(Quantity.dbm(light.min()))),
                end.lastLinkDown().map(LinkDownReason::text),
                cable.findings().stream().map(LinksJson.FindingJson::kind).collect(Collectors.joining(" ")),
                end.problem());
    }

    private static double rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, new MathContext(3)).doubleValue() : value;
    }
}
