package io.rdmawatch.model;

import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.host.HostSnapshot;
import java.util.Optional;

/** What a snapshot file holds. */
public record SavedSnapshot(boolean simulated, Optional<HostSnapshot> host, Optional<FabricSnapshot> fabric) {

    public static SavedSnapshot of(Observation observation) {
        return new SavedSnapshot(
                observation.simulated(), observation.part(HostSnapshot.class), observation.part(FabricSnapshot.class));
    }
}
