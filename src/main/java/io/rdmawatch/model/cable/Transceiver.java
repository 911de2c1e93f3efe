package io.rdmawatch.model.cable;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import io.rdmawatch.model.SafeText;
import java.util.OptionalDouble;

/** The module in a port: an optical transceiver, or one plug of a cable. Its texts are untrusted, and empty where it gives none. */
public record Transceiver(
        String vendor,
        String partNumber,
        String serialNumber,
        String revision,
        String firmware,
        Kind kind,
        OptionalDouble lengthMeters,
        Diagnostics diagnostics) {

    public enum Kind {
        PASSIVE_COPPER("passive copper cable"),
        ACTIVE_COPPER("active copper cable"),
        ACTIVE_OPTICAL("active optical cable"),
        /** The fibre is a part of its own, with no serial number that can be read. */
        OPTICAL_MODULE("optical module"),
        @JsonEnumDefaultValue
        UNKNOWN("module");

        public final String noun;

        Kind(String noun) {
            this.noun = noun;
        }

        public boolean isOptical() {
            return this == OPTICAL_MODULE || this == ACTIVE_OPTICAL;
        }

        /** Whether both ends and what lies between them are replaced together. */
        public boolean isOnePiece() {
            return this != OPTICAL_MODULE && this != UNKNOWN;
        }
    }

    /** All but the serial number repeat across a cluster, and are kept once. */
    public Transceiver {
        vendor = SafeText.of(vendor).strip().intern();
        partNumber = SafeText.of(partNumber).strip().intern();
        serialNumber = SafeText.of(serialNumber).strip();
        revision = SafeText.of(revision).strip().intern();
        firmware = SafeText.of(firmware).strip().intern();
    }

    /** For a sentence: {@code module MT2301FT01234 (MMA4Z00-NS)}. */
    public String title() {
        return (kind.isOnePiece() ? "cable" : "module")
                + (serialNumber.isEmpty() ? "" : " " + serialNumber)
                + (partNumber.isEmpty() ? "" : " (" + partNumber + ")");
    }
}
