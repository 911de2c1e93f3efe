package io.rdmawatch.app;

import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.report.verify.Verifier;
import io.rdmawatch.source.plan.PlanFiles;
import java.util.Optional;

/**
 * What the cabling is checked against.
 *
 * @param watch whether an agent keeps checking, and not only when it is asked
 */
public record CablingSettings(Optional<PlanFiles> plan, Optional<LinkRate> rate, boolean watch) {
    public static final CablingSettings NONE = new CablingSettings(Optional.empty(), Optional.empty(), false);

    /** Reads the plan. */
    public Verifier verifier() {
        return new Verifier(plan.map(PlanFiles::read), rate);
    }
}
