package io.rdmawatch.model.cable;

import java.time.Instant;
import java.util.List;

/**
 * An inventory as {@code cables --format json} and {@code /api/v1/cables} give it, and as {@code cables --agent} reads it.
 *
 * @param installed how many cables there are, also where {@code cables} has been narrowed
 */
public record CablesJson(
        Instant time, boolean simulated, int installed, List<String> notes, List<InstalledCable> cables) {
    public static CablesJson of(
            CableInventory inventory, Instant time, boolean simulated, List<InstalledCable> chosen) {
        return new CablesJson(time, simulated, inventory.cables().size(), inventory.notes(), chosen);
    }
}
