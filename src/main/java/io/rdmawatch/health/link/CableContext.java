package io.rdmawatch.health.link;

import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.fabric.PortId;
import java.util.Set;

/**
 * What the link rules need beside a {@link CableSurvey}. An observation has it whenever cables are read, also before the first survey.
 *
 * @param replaced the ports in which another serial number has been found since the last judgement
 * @param mayDrain whether register data alone may make a link unhealthy
 */
public record CableContext(CableHistory history, Set<PortId> replaced, boolean mayDrain) {
    public CableContext {
        replaced = Set.copyOf(replaced);
    }
}
