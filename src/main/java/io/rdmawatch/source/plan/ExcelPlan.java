package io.rdmawatch.source.plan;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** A plan as an Excel workbook. Every visible sheet that has a plan's headings counts. */
final class ExcelPlan {
    private static final int MAX_COLUMNS = 256;

    /** A number format with days or years in it, outside its quoted text and its colours. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*+\"|\\[[^\\]]*+]|\\\\.");

    private ExcelPlan() {}

    /** Whether any sheet had headings. */
    static boolean read(byte[] bytes, String name, Map<String, String> named, PlanRows plan) {
        boolean any = false;
        try {
            WorkbookLimits.check(bytes, name);
            try (var workbook = new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, true))) {
                List<Sheet> sheets = workbook.getSheets().toList();
                var others = new ArrayList<String>();
                for (Sheet sheet : sheets) {
                    String title = "'" + SafeText.of(sheet.getName()) + "'";
                    if (sheet.getVisibility() == SheetVisibility.VISIBLE
                            && read(
                                    sheet,
                                    new PlanSheet(sheets.size() == 1 ? name : name + " sheet " + title, named, plan))) {
                        any = true;
                    } else {
                        others.add(title);
                    }
                }
                if (!others.isEmpty()) {
                    plan.note("The sheets of " + name + " that are hidden or lack a plan's headings: "
                            + Wording.list(others) + ".");
                }
            }
        } catch (OperatorException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library has no exception of its own for most kinds of damage.
            throw new OperatorException(
                    name + " is damaged, or is no Excel workbook", "save it again as .xlsx or as CSV", e);
        }
        return any;
    }

    private static boolean read(Sheet sheet, PlanSheet table) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            Iterator<Row> each = rows.iterator();
            for (boolean more = true; more && each.hasNext(); ) {
                Row row = each.next();
                more = table.take(
                        row.getRowNum(),
                        IntStream.range(0, Math.min(row.getCellCount(), MAX_COLUMNS))
                                .mapToObj(i -> row.getOptionalCell(i)
                                        .map(ExcelPlan::textOf)
                                        .orElse(""))
                                .toList());
            }
        }
        table.finish();
        return table.hasHeadings();
    }

    private static String textOf(Cell cell) {
        if (!(cell.getValue() instanceof BigDecimal number)) {
            return cell.getText();
        }
        String format = LITERALS.matcher(Objects.toString(cell.getDataFormatString(), ""))
                .replaceAll("");
        if (cell.getType() == CellType.NUMBER
                && format.matches("(?i).*[dy].*")
                && number.abs().doubleValue() < 1e6) {
            return cell.asDate().toLocalDate().toString();
        }
        double value = number.doubleValue();
        return value == (long) value ? Long.toString((long) value) : Double.toString(value);
    }
}
