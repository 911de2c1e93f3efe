package io.rdmawatch.model.fabric;

import java.util.List;

/** Asks switches about their hardware. */
public interface HardwareProbe {
    /** One entry for each switch, in their order. */
    List<HardwareSurvey.Entry> read(List<FabricDevice> switches) throws InterruptedException;
}
