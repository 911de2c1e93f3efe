package io.rdmawatch.source.plan;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.TextFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/**
 * The files of one plan. What a file is goes by its content.
 *
 * @param columns the operator's heading for each of {@link #columnKeys} that is not found by itself
 */
public record PlanFiles(List<Path> files, Map<String, String> columns, Plan.Reading reading) {
    private static final int MAX_MEBIBYTES = 128;

    public static List<String> columnKeys() {
        return Headings.keys();
    }

    /** An {@link OperatorException} names the file, and the row if one is at fault. */
    public Plan read() {
        var plan = new PlanRows();
        for (Path file : files) {
            int before = plan.size();
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes((MAX_MEBIBYTES << 20) + 1);
                if (bytes.length > MAX_MEBIBYTES << 20) {
                    throw new IOException("it is larger than the limit of " + MAX_MEBIBYTES + " MiB");
                }
                add(bytes, nameOf(file), plan);
            } catch (IOException e) {
                throw new OperatorException(
                        "cannot read the plan " + file + ": " + FileProblem.of(e), "check --plan", e);
            }
            if (plan.size() == before) {
                throw new OperatorException(
                        file + " lists no InfiniBand cable", "give a device and a port for both ends of each");
            }
        }
        return plan.toPlan(reading);
    }

    /** Without its folder, unless that tells two files apart. */
    private String nameOf(Path file) {
        boolean unique = files.stream()
                        .filter(other -> Objects.equals(other.getFileName(), file.getFileName()))
                        .count()
                == 1;
        return String.valueOf(unique ? file.getFileName() : file);
    }

    private void add(byte[] bytes, String name, PlanRows plan) throws IOException {
        byte[] start = Arrays.copyOf(bytes, Long.BYTES);
        if (ReadableWorkbook.isOLE2Header(start)) {
            throw new OperatorException(
                    name + " is an old Excel file (.xls), or has a password",
                    "save it as .xlsx without one, or as CSV");
        }
        if (!(ReadableWorkbook.isOOXMLZipHeader(start)
                ? ExcelPlan.read(bytes, name, columns, plan)
                : addText(bytes, name, plan))) {
            throw new OperatorException(
                    name + " has no row of headings with "
                            + (columns.isEmpty() ? "" : "those of --plan.columns, and with ")
                            + "a device and a port for both ends",
                    "call them A-Node, A-Port, Z-Node and Z-Port, or name yours with --plan.columns a-device=HEADING,a-port=HEADING,b-device=HEADING,b-port=HEADING");
        }
    }

    private boolean addText(byte[] bytes, String name, PlanRows plan) throws IOException {
        String text = TextFile.plain(TextFile.readAll(TextFile.open(new ByteArrayInputStream(bytes)), MAX_MEBIBYTES));
        if (TopoPlan.isOne(text)) {
            TopoPlan.read(text, name, plan);
            return true;
        }
        return CsvPlan.read(text, name, columns, plan);
    }
}
