package io.rdmawatch.model.cable;

import io.rdmawatch.model.fabric.LinkSpeed;
import java.util.Optional;

/** The published limits for one link's bit error rates (BER). Each is empty where none is published. */
public record BerLimits(Optional<Limit> effective, Optional<Limit> symbol) {
    /** From NVIDIA's "InfiniBand Cluster Bring-up Procedure", for NDR. */
    private static final Optional<Limit> NDR = Optional.of(new Limit(5e-15, 1e-14));

    private static final Optional<Limit> NDR_BEFORE_RETRANSMISSION = Optional.of(new Limit(5e-12, 1e-11));

    /** What InfiniBand allows any link. */
    private static final Optional<Limit> STANDARD = Optional.of(new Limit(1e-12, 1e-12));

    public record Limit(double warning, double error) {}

    /** {@code countsSymbols} is false for chips before HDR, whose effective errors are the ones that jobs feel. */
    static BerLimits of(LinkSpeed speed, Fec fec, boolean countsSymbols) {
        if (speed != LinkSpeed.NDR) {
            return new BerLimits(countsSymbols || fec.retransmits ? Optional.empty() : STANDARD, STANDARD);
        }
        return new BerLimits(
                fec.retransmits ? NDR_BEFORE_RETRANSMISSION : fec == Fec.RS_544 ? NDR : Optional.empty(), NDR);
    }
}
