package io.rdmawatch.model.fabric;

import java.util.HexFormat;

/** GUIDs are plain {@code long}s; this is how they are spelled. */
public final class Guid {
    private Guid() {}

    /** Reads what {@link #text} wrote; anything else is an {@link IllegalArgumentException}. */
    public static long parse(String text) {
        if (text.length() != 18 || !text.startsWith("0x")) {
            throw new IllegalArgumentException("a GUID is not 0x and 16 hex digits");
        }
        return HexFormat.fromHexDigitsToLong(text, 2, 18);
    }

    public static String text(long guid) {
        return "0x" + HexFormat.of().toHexDigits(guid);
    }
}
