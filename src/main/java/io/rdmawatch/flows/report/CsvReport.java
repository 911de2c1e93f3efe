package io.rdmawatch.flows.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.flows.count.Volume;
import io.rdmawatch.output.terminal.Csv;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The accepted traffic as one table: of pairs, or of each interface's or host's totals. */
public final class CsvReport {
    private CsvReport() {}

    public static void print(Report report, PrintStream out) {
        // The stream would flush each row.
        var buffered = new PrintStream(new BufferedOutputStream(out), false, UTF_8);
        var csv = new Csv(buffered);
        if (report.grouping == Grouping.PAIR) {
            printPairs(report, csv);
        } else {
            printTotals(report, csv);
        }
        buffered.flush();
    }

    private static void printPairs(Report report, Csv csv) {
        csv.row(
                "src",
                "dst",
                "packets",
                "bytes",
                "bytes_per_second",
                "start",
                "end",
                "src_eni",
                "src_host",
                "dst_eni",
                "dst_host");
        for (Pair pair : report.top(report.pairs)) {
            Volume volume = pair.volume();
            csv.row(
                    pair.src().name(),
                    pair.dst().name(),
                    packets(report, volume),
                    volume.bytes(),
                    rate(volume),
                    Figures.start(volume),
                    Figures.end(volume),
                    pair.src().owner().eni(),
                    pair.src().host(),
                    pair.dst().owner().eni(),
                    pair.dst().host());
        }
    }

    private static void printTotals(Report report, Csv csv) {
        boolean interfaces = report.grouping == Grouping.INTERFACE;
        var header = new ArrayList<>(interfaces ? List.of("interface", "mac", "host") : List.of("host"));
        header.addAll(List.of(
                "sent_packets",
                "sent_bytes",
                "sent_bytes_per_second",
                "received_packets",
                "received_bytes",
                "received_bytes_per_second"));
        csv.row(header);
        for (Total total : report.top(report.totals())) {
            Party party = total.party();
            var row = new ArrayList<Object>(
                    interfaces ? List.of(party.name(), party.mac(), party.host()) : List.of(party.name()));
            for (Volume volume : List.of(total.sent(), total.received())) {
                row.addAll(List.of(packets(report, volume), volume.bytes(), rate(volume)));
            }
            csv.row(row);
        }
    }

    private static Object packets(Report report, Volume volume) {
        return report.hasPackets() ? volume.packets() : "";
    }

    private static String rate(Volume volume) {
        return Figures.rate(volume).map(BigDecimal::toPlainString).orElse("");
    }
}
