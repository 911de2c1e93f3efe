package io.rdmawatch.source.plan;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.platform.files.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table of a plan, row by row: whatever stands above its headings, the headings, and a cable on each row. */
final class PlanSheet {
    static final int MAX_ROWS_ABOVE_HEADINGS = 100;
    private static final int MAX_CELL_LENGTH = 255;

    /** What a spreadsheet makes of 1/2 or 1/2/1: 2-Jan, Jan-02, 1/2/2001, 01/02/01, 2001-01-02, 02.01.2001 or a day's number. */
    private static final String MONTH =
            "(?:jan|feb|m\\p{L}{1,2}[rz]|a[pbv]r|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\\p{L}*+\\.?";

    private static final Pattern DATE = Pattern.compile(
            "(?:\\d{1,2}[-./ ]{1,2}" + MONTH + "|" + MONTH
                    + "[-./ ]\\d|\\d{4}[-./]\\d|\\d{1,2}[-./]\\d{1,2}[-./](?:\\d{4}|0\\d)|[3-5]\\d{4}\\b).*",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern OTHER_CABLE = Pattern.compile(
            "power|usb|coax.*|cat ?\\d.*|mrj21.*|dcim\\.(?:power|console).*|circuits\\..*", Pattern.CASE_INSENSITIVE);
    private static final Pattern INFINIBAND =
            Pattern.compile("|ib\\b.*|infiniband.*|[sdqfehnx]dr\\d*+", Pattern.CASE_INSENSITIVE);

    /** NetBox writes a port's own label after its name. */
    private static final Pattern REMARK = Pattern.compile(" \\(.*\\)$");

    private final String name;
    private final Map<String, String> named;
    private final PlanRows plan;
    private final List<Plan.Row> onlyPlanned = new ArrayList<>();
    private @Nullable Headings headings;
    private String deviceHeading = "";
    private boolean anyInstalled;

    PlanSheet(String name, Map<String, String> named, PlanRows plan) {
        this.name = name;
        this.named = named;
        this.plan = plan;
    }

    /** Whether there is any use in giving it more rows. */
    boolean take(int number, List<String> row) {
        if (headings == null || headings.cell(row, Column.DEVICE, 0).equals(deviceHeading)) {
            // The headings come again where tables were pasted under each other.
            Optional<Headings> found = Headings.in(row, named);
            if (found.isPresent()) {
                headings = found.get();
                deviceHeading = headings.cell(row, Column.DEVICE, 0);
                return true;
            }
        }
        if (headings != null) {
            add(number, new Cells(headings, row, number));
        }
        return headings != null || number < MAX_ROWS_ABOVE_HEADINGS;
    }

    boolean hasHeadings() {
        return headings != null;
    }

    /** Cables that are only planned count where none is installed yet. */
    void finish() {
        onlyPlanned.forEach(row -> {
            if (anyInstalled) {
                plan.leaveOut("whose status is 'planned'", row.origin());
            } else {
                plan.add(row);
            }
        });
    }

    private void add(int number, Cells cells) {
        Termination a = cells.end(0);
        Termination b = cells.end(1);
        long filled = Stream.of(a.device(), a.port(), b.device(), b.port())
                .filter(text -> !text.isEmpty())
                .count();
        String status = cells.get(Column.STATUS, 0).toLowerCase(Locale.ROOT);
        if (filled == 0) {
            return;
        }
        var row = new Plan.Row(
                a,
                b,
                cells.get(Column.LABEL, 0),
                LinkRate.parse(cells.get(Column.RATE, 0)).orElse(null),
                name,
                number);
        if (!INFINIBAND.matcher(cells.get(Column.PROTOCOL, 0)).matches()
                || OTHER_CABLE.matcher(cells.get(Column.TYPE, 0)).matches()) {
            plan.leaveOut("for cables other than InfiniBand", row.origin());
        } else if (status.startsWith("decommission")) {
            plan.leaveOut("whose status is 'decommissioning'", row.origin());
        } else if (a.name().isEmpty() || b.name().isEmpty()) {
            plan.leaveOut("with only one end", row.origin());
        } else if (filled < 4) {
            throw new OperatorException(
                    row.origin() + " lacks a "
                            + (a.device().isEmpty() || b.device().isEmpty() ? "device" : "port"),
                    "give a device and a port for both ends on every row, without merged cells");
        } else if (a.port().contains(",") || b.port().contains(",")) {
            plan.leaveOut(
                    "with several ports in one cell, as for a breakout cable, whose links each need a row",
                    row.origin());
        } else if (status.equals("planned") && onlyPlanned.size() <= PlanRows.MAX_CABLES) {
            onlyPlanned.add(row);
        } else {
            anyInstalled = true;
            if (row.rate() == null && !cells.get(Column.RATE, 0).isEmpty()) {
                plan.leaveOut("whose rate is not written as 4xNDR is, and was not used", row.origin());
            }
            plan.add(row);
        }
    }

    private final class Cells {
        private final Headings columns;
        private final List<String> row;
        private final int number;

        Cells(Headings columns, List<String> row, int number) {
            this.columns = columns;
            this.row = row;
            this.number = number;
        }

        Termination end(int end) {
            String port = get(Column.PORT, end);
            if (DATE.matcher(port).matches() && !get(Column.DEVICE, end).isEmpty()) {
                throw new OperatorException(
                        name + " row " + number + ": the port '" + port + "' is a date, as Excel makes of 1/2 or 1/2/1",
                        "format that column as text, and enter the ports again");
            }
            return new Termination(
                    get(Column.DEVICE, end),
                    REMARK.matcher(port).replaceFirst(""),
                    "",
                    get(Column.RACK, end),
                    get(Column.HEIGHT, end));
        }

        String get(Column column, int end) {
            String text = SafeText.of(TextFile.withPlainSpaces(columns.cell(row, column, end)))
                    .strip();
            if (text.length() > MAX_CELL_LENGTH) {
                throw new OperatorException(
                        name + " row " + number + " has a cell of more than " + MAX_CELL_LENGTH + " characters",
                        "look for a quotation mark that is not closed");
            }
            return plan.kept(text);
        }
    }
}
