package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.BitErrorWindow;
import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CablePort;
import io.rdmawatch.model.cable.Diagnostics;
import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.cable.InstalledCable;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.SignalQuality;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.LinksJson;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cables in full: their findings, and all that is known of each end. */
public final class CableDetailText {
    private static final int LEAD_WIDTH = 13;

    private final PrintStream out;
    private final Screen screen;

    public CableDetailText(PrintStream out, Screen screen) {
        this.out = out;
        this.screen = screen;
    }

    public void print(List<InstalledCable> cables) {
        for (int i = 0; i < cables.size(); i++) {
            if (i > 0) {
                out.println();
            }
            print(cables.get(i));
        }
    }

    private void print(InstalledCable cable) {
        out.println(screen.paint(
                Style.BOLD,
                cable.ends().stream().map(end -> end.port().toString()).collect(Collectors.joining(" <-> "))));
        line("Link", cable.state() + cable.rate().map(rate -> ", " + rate).orElse(""));
        cable.margin()
                .ifPresent(margin -> line(
                        "Margin",
                        CablesText.percent(margin)
                                + (margin.ratio() < 1
                                        ? ", limited by " + margin.limitedBy() + " at " + margin.at()
                                        : "")));
        for (LinksJson.FindingJson finding : cable.findings()) {
            line(
                    finding.health().equals(Health.HEALTHY.wireName())
                            ? "Seen"
                            : finding.health().toUpperCase(Locale.ROOT),
                    finding.text());
            line("Do", finding.action());
        }
        cable.ends().forEach(this::printEnd);
    }

    private void printEnd(CableEnd end) {
        CablePort port = end.port();
        out.println();
        out.println(screen.paint(Style.BOLD, port.toString())
                + SafeText.of(port.guid().map(guid -> "  " + guid).orElse("")
                        + port.label()
                                .filter(_ -> port.port() != 0)
                                .map(label -> "  label " + label)
                                .orElse("")));
        end.firmware()
                .ifPresent(firmware -> line("Device", "firmware " + firmware.version() + ", PSID " + firmware.psid()));
        end.problem().ifPresent(problem -> line("Not read", problem));
        end.module().ifPresent(module -> printModule(module, end.readAt()));
        end.signal().ifPresent(this::printSignal);
        end.lastLinkDown().ifPresent(reason -> line("Last down", reason.text()));
        for (Installation stay : end.history()) {
            stay.removed()
                    .ifPresentOrElse(
                            removed -> line(
                                    "Earlier",
                                    stay.serialNumber() + " (" + stay.partNumber() + ") in " + stay.portName()
                                            + ", from " + minute(stay.firstSeen()) + " to " + minute(removed)
                                            + (stay.lastFault().isPresent() ? ", with errors" : "")),
                            () -> line("First seen", minute(stay.firstSeen())));
        }
        printMeasurements(end);
    }

    private void printModule(Transceiver module, Optional<Instant> readAt) {
        line(
                "Module",
                Stream.of(
                                (module.vendor() + " " + module.partNumber()).strip(),
                                module.kind().noun,
                                module.lengthMeters().stream()
                                        .mapToObj(meters -> plain(meters) + " m")
                                        .findFirst()
                                        .orElse(""),
                                module.revision().isEmpty() ? "" : "revision " + module.revision(),
                                module.firmware().isEmpty() ? "" : "firmware " + module.firmware(),
                                readAt.map(time -> "read at " + Wording.timeOfDay(time))
                                        .orElse(""))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(", ")));
        line("Serial", module.serialNumber().isEmpty() ? "not given" : module.serialNumber());
    }

    private void printSignal(SignalQuality signal) {
        signal.fec().ifPresent(fec -> line("FEC", fec));
        signal.recent().ifPresent(ratios -> {
            ratios.raw().ifPresent(ber -> line("BER", "raw " + Wording.ratio(ber.ratio()) + " over " + span(ber)));
            ratios.effective().ifPresent(ber -> line(ratios.raw().isEmpty() ? "BER" : "", "effective " + counted(ber)));
            ratios.symbol().ifPresent(ber -> line("", "symbol " + counted(ber)));
        });
        signal.sinceClear().ifPresent(ratios -> {
            var parts = new StringJoiner(", ");
            ratios.raw().ifPresent(ber -> parts.add("raw " + Wording.ratio(ber.ratio())));
            ratios.effective().ifPresent(ber -> parts.add("effective " + Wording.ratio(ber.ratio())));
            ratios.symbol().ifPresent(ber -> parts.add("symbol " + Wording.ratio(ber.ratio())));
            ratios.raw().or(ratios::effective).ifPresent(ber -> line("Since clear", parts + " over " + span(ber)));
        });
        signal.histogram()
                .ifPresent(histogram -> line(
                        "FEC bins",
                        histogram.bins().stream()
                                        .map(bin -> (bin.minErrors() == bin.maxErrors() ? "" : bin.minErrors() + "-")
                                                + bin.maxErrors() + "=" + Units.brief(bin.codeWords()))
                                        .collect(Collectors.joining(" "))
                                + (histogram.recent() ? "" : " (since clear)")));
    }

    private static String counted(SignalQuality.Ber ber) {
        return (ber.errors() == 0
                        ? "no errors"
                        : Wording.ratio(ber.ratio()) + ", " + Wording.count(ber.errors(), "error"))
                + " in " + span(ber)
                + ber.limit()
                        .map(limit -> " (limit " + Wording.ratio(limit.ratio())
                                + (ber.seconds() < BitErrorWindow.LENGTH.toSeconds()
                                        ? " over " + Units.duration(BitErrorWindow.LENGTH)
                                        : "")
                                + ")")
                        .orElse("");
    }

    private void printMeasurements(CableEnd end) {
        Diagnostics diagnostics = end.module().map(Transceiver::diagnostics).orElse(Diagnostics.NONE);
        for (Quantity quantity : List.of(Quantity.TEMPERATURE, Quantity.VOLTAGE)) {
            diagnostics
                    .get(quantity)
                    .ifPresent(measured -> line(
                            quantity == Quantity.TEMPERATURE ? "Temperature" : "Voltage",
                            quantity.format(measured.max())
                                    + measured.alarm()
                                            .map(alarm -> " (alarm below " + quantity.format(alarm.low())
                                                    + " and above " + quantity.format(alarm.high()) + ")")
                                            .orElse("")));
        }
        List<Quantity> byLane = Stream.of(Quantity.values())
                .filter(quantity ->
                        quantity.isByLane() && diagnostics.get(quantity).isPresent())
                .toList();
        List<Double> bers = end.signal()
                .flatMap(SignalQuality::recent)
                .map(SignalQuality.Ratios::rawByLane)
                .orElse(List.of());
        if (byLane.isEmpty() || !diagnostics.portLanes()) {
            if (!bers.isEmpty()) {
                line("Raw by lane", bers.stream().map(Wording::ratio).collect(Collectors.joining(" ")));
            }
            bers = List.of();
        }
        if (!byLane.isEmpty()) {
            out.println();
            LaneTable.of(diagnostics, byLane, bers).lines(screen).forEach(row -> out.println("  " + row));
        }
    }

    private void line(String lead, String text) {
        Prose.print(out, screen, "  " + lead + " ".repeat(Math.max(1, LEAD_WIDTH - lead.length())), text);
    }

    private static String span(SignalQuality.Ber ber) {
        return Units.duration(Duration.ofMillis(Math.round(ber.seconds() * 1e3)));
    }

    private static String minute(Instant time) {
        return time.truncatedTo(ChronoUnit.MINUTES).toString().replace(":00Z", "Z");
    }

    private static String plain(double number) {
        return number == Math.rint(number) ? Long.toString((long) number) : Double.toString(number);
    }
}
