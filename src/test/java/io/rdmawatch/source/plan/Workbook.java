package io.rdmawatch.source.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a small Excel workbook. A cell is text, a number, or a date, which Excel keeps as a number with a format. */
final class Workbook {
    private static final String MAIN = "xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder relations = new StringBuilder();

    /** The state is {@code visible} or {@code hidden}. */
    Workbook sheet(String name, String state, List<?>... rows) {
        int id = parts.size() + 1;
        var data = new StringBuilder();
        for (int row = 0; row < rows.length; row++) {
            data.append("<row r='").append(row + 1).append("'>");
            for (int column = 0; column < rows[row].size(); column++) {
                data.append(cell(Character.toString('A' + column) + (row + 1), rows[row].get(column)));
            }
            data.append("</row>");
        }
        parts.put(
                "xl/worksheets/sheet" + id + ".xml",
                "<worksheet " + MAIN + "><sheetData>" + data + "</sheetData></worksheet>");
        sheets.append("<sheet name='%s' state='%s' sheetId='%d' r:id='r%d'/>".formatted(name, state, id, id));
        relations.append("<Relationship Id='r%d' Type='%s/worksheet' Target='worksheets/sheet%d.xml'/>"
                .formatted(id, RELATIONS, id));
        return this;
    }

    /** The files of the archive, by name. */
    Map<String, String> parts() {
        var all = new LinkedHashMap<>(parts);
        all.put(
                "[Content_Types].xml",
                "<Types><Override PartName='/xl/workbook.xml' ContentType='" + TYPE
                        + "sheet.main+xml'/><Override PartName='/xl/styles.xml' ContentType='" + TYPE
                        + "styles+xml'/></Types>");
        all.put(
                "xl/workbook.xml",
                "<workbook " + MAIN + " xmlns:r='" + RELATIONS + "'><sheets>" + sheets + "</sheets></workbook>");
        all.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
        // Format 16 is Excel's own d-mmm.
        all.put(
                "xl/styles.xml",
                "<styleSheet " + MAIN + "><cellXfs><xf numFmtId='0'/><xf numFmtId='16'/></cellXfs></styleSheet>");
        return all;
    }

    byte[] bytes() throws IOException {
        return zipped(parts());
    }

    static byte[] zipped(Map<String, String> parts) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var archive = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                archive.putNextEntry(new ZipEntry(part.getKey()));
                archive.write(part.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static String cell(String place, Object value) {
        return switch (value) {
            case Number number -> "<c r='" + place + "'><v>" + number + "</v></c>";
            case LocalDate date ->
                "<c r='" + place + "' s='1'><v>" + ChronoUnit.DAYS.between(LocalDate.of(1899, 12, 30), date)
                        + "</v></c>";
            default -> "<c r='" + place + "' t='inlineStr'><is><t>" + value + "</t></is></c>";
        };
    }
}
