package io.rdmawatch.output.terminal;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.model.cable.InstalledCable;
import io.rdmawatch.model.cable.Margin;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.LinksJson;
import java.io.PrintStream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An inventory for a person: a line for each cable. */
public final class CablesText {

    private final PrintStream out;
    private final Screen screen;

    public CablesText(PrintStream out, Screen screen) {
        this.out = out;
        this.screen = screen;
    }

    public void print(CablesJson inventory) {
        int shown = inventory.cables().size();
        long faulty = inventory.cables().stream()
                .filter(cable -> faultOf(cable).isPresent())
                .count();
        Prose.print(
                out,
                screen,
                "",
                (shown == inventory.installed() ? "" : Wording.count(shown) + " of ")
                        + Wording.count(inventory.installed(), "cable")
                        + ", the least margin first"
                        + (faulty == 0 ? "." : "; " + Wording.count(faulty) + " with a finding (!).")
                        + " To see one in full: rdmawatch cables "
                        + example(inventory.cables().getFirst()));
        var table = new Table(
                Table.Column.number("MARGIN"),
                Table.Column.whole("LIMITED BY"),
                Table.Column.whole("AT"),
                Table.Column.whole("SERIAL"),
                Table.Column.whole("OTHER END"),
                Table.Column.whole("PART"));
        inventory.cables().forEach(cable -> table.add(row(cable)));
        out.println();
        table.print(out, screen);
    }

    private static String example(InstalledCable cable) {
        String port = nearest(cable).port().brief();
        return port.matches("[\\w./-]+") ? port : nearest(cable).port().id().replaceAll("[^\\w./-]", "?");
    }

    private static List<Table.Cell> row(InstalledCable cable) {
        CableEnd end = nearest(cable);
        Optional<LinksJson.FindingJson> fault = faultOf(cable);
        return List.of(
                new Table.Cell(
                        (fault.isPresent() ? "! " : "")
                                + cable.margin().map(CablesText::percent).orElse("-"),
                        fault.map(CablesText::styleOf).orElse(Style.PLAIN)),
                Table.Cell.of(cable.margin()
                        .filter(margin -> margin.ratio() < 1)
                        .map(Margin::limitedBy)
                        .orElse(cable.state().equals("active") ? "-" : "link " + cable.state())),
                Table.Cell.of(end.port().brief()),
                Table.Cell.of(end.serialNumber().isEmpty() ? "-" : end.serialNumber()),
                Table.Cell.of(cable.ends().stream()
                        .filter(other -> !other.equals(end))
                        .map(other -> other.port().brief())
                        .findFirst()
                        .orElse("-")),
                Table.Cell.of(end.module().map(Transceiver::partNumber).orElse("-")));
    }

    /** The end with the least margin, or else one with a module. */
    private static CableEnd nearest(InstalledCable cable) {
        return cable.ends().stream()
                .min(Comparator.comparing((CableEnd end) -> !cable.margin()
                                .map(Margin::at)
                                .equals(Optional.of(end.port().brief())))
                        .thenComparing(end -> end.module().isEmpty()))
                .orElseThrow();
    }

    private static Optional<LinksJson.FindingJson> faultOf(InstalledCable cable) {
        return cable.findings().stream()
                .filter(finding -> Stream.of(Health.DEGRADED, Health.UNHEALTHY)
                        .anyMatch(level -> level.wireName().equals(finding.health())))
                .findFirst();
    }

    private static Style styleOf(LinksJson.FindingJson finding) {
        return finding.health().equals(Health.UNHEALTHY.wireName()) ? Style.RED : Style.YELLOW;
    }

    static String percent(Margin margin) {
        return Math.round(margin.ratio() * 100) + "%";
    }
}
