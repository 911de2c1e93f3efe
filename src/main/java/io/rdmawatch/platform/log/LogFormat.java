package io.rdmawatch.platform.log;

import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;

/** Spells an event's fields as one line. Values are escaped, so no text can forge a line or drive a terminal. */
public enum LogFormat {
    LOGFMT,
    JSON;

    String line(Map<String, String> fields) {
        StringJoiner line = this == JSON ? new StringJoiner(",", "{", "}") : new StringJoiner(" ");
        fields.forEach((key, value) -> line.add(
                this == JSON
                        ? quoted(key) + ":" + quoted(value)
                        : key + "=" + (isBare(value) ? value : quoted(value))));
        return line.toString();
    }

    private static boolean isBare(String value) {
        return !value.isEmpty()
                && value.chars().allMatch(c -> c > ' ' && c < 0x7F && c != '"' && c != '=' && c != '\\');
    }

    private static String quoted(String value) {
        var text = new StringBuilder("\"");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c == '"' || c == '\\') {
                text.append('\\').append(c);
            } else if (c == '\n') {
                text.append("\\n");
            } else if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                text.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                text.append(c);
            }
        }
        return text.append('"').toString();
    }
}
