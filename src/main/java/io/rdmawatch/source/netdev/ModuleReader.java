package io.rdmawatch.source.netdev;

import static io.rdmawatch.model.cable.Quantity.BIAS;
import static io.rdmawatch.model.cable.Quantity.RECEIVE_POWER;
import static io.rdmawatch.model.cable.Quantity.TEMPERATURE;
import static io.rdmawatch.model.cable.Quantity.TRANSMIT_POWER;
import static io.rdmawatch.model.cable.Quantity.VOLTAGE;
import static io.rdmawatch.source.netdev.NetdevQueries.EepromPage.BASE;

import io.rdmawatch.model.cable.Diagnostics;
import io.rdmawatch.model.cable.ModuleCodes;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.cable.Transceiver.Kind;
import io.rdmawatch.source.netdev.NetdevQueries.EepromPage;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Reads a module's EEPROM by its standard. Reading an alarm flag clears it for other programs, so these bytes are never fetched:
 * SFF-8636's 3 to 21, CMIS's 8 to 11, and 134 to 153 of its page 11h.
 */
record ModuleReader(ModuleMemory memory, boolean linkUp) {
    private static final int COPPER_PIGTAIL = 0x21;
    private static final int RJ45 = 0x22;
    private static final int NO_SEPARABLE_CONNECTOR = 0x23;

    /** Empty if the driver reads no modules. */
    Optional<Transceiver> read() throws IOException {
        if (!memory.fetch(BASE, 0, 2)) {
            return Optional.empty();
        }
        int identifier = memory.u8(BASE, 0);
        return Optional.of(
                switch (identifier) {
                    case 0x03 -> sff8472();
                    case 0x0C, 0x0D, 0x11 -> sff8636();
                    case 0x18, 0x19, 0x1B, 0x1E, 0x1F, 0x20, 0x21 -> cmis();
                    default ->
                        throw new IOException("its type, 0x%02x, is none of SFP, QSFP and CMIS".formatted(identifier));
                });
    }

    /** QSFP-DD, OSFP and QSFP112. One with flat memory has no further pages, and measures nothing. */
    private Transceiver cmis() throws IOException {
        memory.fetch(BASE, 128, 212);
        Kind kind = kindOf(memory.u8(BASE, 212), memory.u8(BASE, 203));
        boolean paged = !memory.bit(BASE, 2, 7) && memory.fetch(BASE, 14, 40);
        return new Transceiver(
                memory.text(129, 16),
                memory.text(148, 16),
                memory.text(166, 16),
                memory.text(164, 2),
                memory.u16(BASE, 39) == 0 ? "" : memory.u8(BASE, 39) + "." + memory.u8(BASE, 40),
                kind,
                ModuleCodes.meters(memory.u8(BASE, 202), true),
                paged ? cmisLevels(kind) : Diagnostics.NONE);
    }

    private Diagnostics cmisLevels(Kind kind) {
        EepromPage offers = EepromPage.of(1);
        EepromPage limits = EepromPage.of(2);
        EepromPage lanes = EepromPage.of(0x11);
        boolean hasLanes =
                kind.isOptical() && memory.fetchIfOffered(offers, 160, 160) && memory.fetchIfOffered(lanes, 154, 201);
        memory.fetchIfOffered(limits, 128, 195);
        var levels = new ModuleLevels(memory, 8, limits, 1 << (memory.u8(offers, 160) >> 3 & 3));
        levels.add(TEMPERATURE, BASE, 14, 128);
        levels.add(VOLTAGE, BASE, 16, 136);
        if (hasLanes && memory.bit(offers, 160, 0)) {
            levels.add(BIAS, lanes, 170, 184);
        }
        if (hasLanes && memory.bit(offers, 160, 1)) {
            levels.add(TRANSMIT_POWER, lanes, 154, 176);
        }
        if (hasLanes && memory.bit(offers, 160, 2)) {
            levels.add(RECEIVE_POWER, lanes, 186, 192);
        }
        return levels.diagnostics(linkUp);
    }

    /** QSFP+, QSFP28 and QSFP56. */
    private Transceiver sff8636() throws IOException {
        memory.fetch(BASE, 128, 220);
        Kind kind = kindOf(memory.u8(BASE, 147) >> 4, memory.u8(BASE, 130));
        boolean ready = kind != Kind.PASSIVE_COPPER && !memory.bit(BASE, 2, 0) && memory.fetch(BASE, 22, 57);
        return new Transceiver(
                memory.text(148, 16),
                memory.text(168, 16),
                memory.text(196, 16),
                memory.text(184, 2),
                "",
                kind,
                lengthOf(kind, 146),
                ready ? sff8636Levels(kind) : Diagnostics.NONE);
    }

    private Diagnostics sff8636Levels(Kind kind) {
        EepromPage limits = EepromPage.of(3);
        if (!memory.bit(BASE, 2, 2)) {
            memory.fetchIfOffered(limits, 128, 195);
        }
        var levels = new ModuleLevels(memory, 4, limits, 1);
        levels.add(TEMPERATURE, BASE, 22, 128);
        levels.add(VOLTAGE, BASE, 26, 144);
        if (kind.isOptical()) {
            levels.add(RECEIVE_POWER, BASE, 34, 176);
            levels.add(BIAS, BASE, 42, 184);
        }
        if (kind.isOptical() && memory.bit(BASE, 220, 2)) {
            levels.add(TRANSMIT_POWER, BASE, 50, 192);
        }
        return levels.diagnostics(linkUp);
    }

    /** SFP+ and SFP28. The levels of the few that leave calibration to the host are not read. */
    private Transceiver sff8472() throws IOException {
        memory.fetch(BASE, 8, 92);
        int connector = memory.u8(BASE, 2);
        Kind kind;
        if (memory.bit(BASE, 8, 2)) {
            kind = Kind.PASSIVE_COPPER;
        } else if (memory.bit(BASE, 8, 3)) {
            kind = connector == COPPER_PIGTAIL ? Kind.ACTIVE_COPPER : Kind.ACTIVE_OPTICAL;
        } else {
            kind = connector == RJ45 ? Kind.UNKNOWN : Kind.OPTICAL_MODULE;
        }
        boolean calibrated = memory.bit(BASE, 92, 6) && !memory.bit(BASE, 92, 4);
        return new Transceiver(
                memory.text(20, 16),
                memory.text(40, 16),
                memory.text(68, 16),
                memory.text(56, 4),
                "",
                kind,
                lengthOf(kind, 18),
                calibrated && memory.fetchIfOffered(EepromPage.SFP_LEVELS, 0, 105)
                        ? sff8472Levels(kind)
                        : Diagnostics.NONE);
    }

    private Diagnostics sff8472Levels(Kind kind) {
        EepromPage page = EepromPage.SFP_LEVELS;
        var levels = new ModuleLevels(memory, 1, page, 1);
        levels.add(TEMPERATURE, page, 96, 0);
        levels.add(VOLTAGE, page, 98, 8);
        if (kind.isOptical()) {
            levels.add(BIAS, page, 100, 16);
            levels.add(TRANSMIT_POWER, page, 102, 24);
            levels.add(RECEIVE_POWER, page, 104, 32);
        }
        return levels.diagnostics(linkUp);
    }

    /** A module without a cable of its own has its reach there. */
    private OptionalDouble lengthOf(Kind kind, int offset) {
        return ModuleCodes.meters(kind.isOnePiece() ? memory.u8(BASE, offset) : 0, false);
    }

    private static Kind kindOf(int technology, int connector) {
        if (ModuleCodes.isOptical(technology)) {
            return connector == NO_SEPARABLE_CONNECTOR ? Kind.ACTIVE_OPTICAL : Kind.OPTICAL_MODULE;
        }
        return ModuleCodes.isActiveCopper(technology) ? Kind.ACTIVE_COPPER : Kind.PASSIVE_COPPER;
    }
}
