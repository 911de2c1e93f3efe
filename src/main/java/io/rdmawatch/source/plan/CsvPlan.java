package io.rdmawatch.source.plan;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.rdmawatch.model.OperatorException;
import java.util.List;
import java.util.Map;

/** A plan as text with separators. */
final class CsvPlan {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    private CsvPlan() {}

    /** Whether it had headings. The separator is the one that makes them appear. */
    static boolean read(String text, String name, Map<String, String> named, PlanRows plan) {
        for (char separator : SEPARATORS) {
            var sheet = new PlanSheet(name, named, plan);
            int number = 0;
            try {
                for (CsvRecord row : CsvReader.builder()
                        .fieldSeparator(separator)
                        .skipEmptyLines(false)
                        .allowExtraFields(true)
                        .allowMissingFields(true)
                        .trimWhitespacesAroundQuotes(true)
                        .ofCsvRecord(text)) {
                    number++;
                    refuseSwallowedRows(row, sheet, separator, name, number);
                    if (!sheet.take(number, row.getFields())) {
                        break;
                    }
                }
            } catch (CsvParseException e) {
                if (sheet.hasHeadings()) {
                    throw new OperatorException(
                            name + " row " + (number + 1) + " is not valid CSV",
                            "look for a quotation mark that is not closed",
                            e);
                }
            }
            if (sheet.hasHeadings()) {
                sheet.finish();
                return true;
            }
        }
        return false;
    }

    /** A note may run over several lines, but one with a table in it began at a stray quotation mark. */
    private static void refuseSwallowedRows(CsvRecord row, PlanSheet sheet, char separator, String name, int number) {
        if (row.getFields().stream()
                        .filter(field -> field.indexOf('\n') >= 0)
                        .flatMap(field -> field.lines().skip(1))
                        .anyMatch(
                                line -> line.chars().filter(c -> c == separator).count()
                                        >= Math.max(3, row.getFieldCount() - 1))
                && sheet.hasHeadings()) {
            throw new OperatorException(
                    name + " row " + number + " has a quotation mark that is not closed", "close it or take it out");
        }
    }
}
