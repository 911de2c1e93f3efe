package io.rdmawatch.model.cabling;

import io.rdmawatch.model.fabric.LinkRate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a fabric is meant to be cabled, in the words of its files.
 *
 * @param notes what the files hold that was left out, in sentences
 */
public record Plan(List<Row> rows, List<String> notes, Reading reading) {
    /**
     * One cable.
     *
     * @param label what is written on the cable, or empty
     * @param sheet the file, and a workbook's sheet
     */
    public record Row(
            Termination a,
            Termination b,
            String label,
            @Nullable LinkRate rate,
            String sheet,
            int number) {
        public String origin() {
            return sheet + " row " + number;
        }
    }

    /**
     * How the operator says that ports are written.
     *
     * @param ports empty to go by each switch's model
     * @param adapters the fabric's name for each host port of the plan, both in lower case
     */
    public record Reading(Optional<PortScheme> ports, Map<String, String> adapters) {
        public static final Reading DEFAULT = new Reading(Optional.empty(), Map.of());
    }

    public Plan {
        rows = List.copyOf(rows);
        notes = List.copyOf(notes);
    }
}
