package io.rdmawatch.model.fabric;

import java.util.HexFormat;

/** GUIDs are plain {@code long}s; this is how they are spelled. */
public final class Guid {
    private Guid() {}

    public static String text(long guid) {
        return "0x" + HexFormat.of().toHexDigits(guid);
    }
}
