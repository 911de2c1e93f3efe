package io.rdmawatch.flows.read;

import io.rdmawatch.model.TimeText;
import java.time.Instant;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Reads the numbers, times and addresses in cells, as AWS writes them and as spreadsheets save them. */
final class CellValues {
    static final long INVALID = -1;

    private static final int MAX_DIGITS = 18;
    private static final int MAX_SPELLING_LENGTH = 40;
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}([,. '’_\u00a0\u202f])\\d{3}(?:\\1\\d{3}){0,5}");
    private static final Pattern ZERO_FRACTION = Pattern.compile("[.,]0{1,2}$");

    private CellValues() {}

    static long number(Cells cells, int cell) {
        int length = cells.length(cell);
        if (length == 0 || length > 2 * Long.BYTES) {
            return formatted(cells.text(cell));
        }
        int low = Math.min(length, Long.BYTES);
        long leading = length == low ? 0 : Words.digits(cells.bytes(), cells.from(cell), length - low);
        long trailing = Words.digits(cells.bytes(), cells.to(cell) - low, low);
        return (leading | trailing) >= 0 ? leading * 100_000_000 + trailing : formatted(cells.text(cell));
    }

    /** {@code 5,689} and {@code 5689.0}, but not {@code 5.69E+03}, which has lost digits. */
    private static long formatted(String text) {
        if (text.length() > MAX_SPELLING_LENGTH) {
            return INVALID;
        }
        String whole = ZERO_FRACTION.matcher(text).replaceFirst("");
        String digits = GROUPED.matcher(whole).matches() ? whole.replaceAll("\\D", "") : whole;
        return digits.matches("\\d{1," + MAX_DIGITS + "}") ? Long.parseLong(digits) : INVALID;
    }

    static long seconds(Cells cells, int cell) {
        long number = number(cells, cell);
        return number == INVALID
                ? TimeText.date(cells.text(cell)).map(Instant::getEpochSecond).orElse(INVALID)
                : TimeText.inSeconds(number);
    }

    /** Goes by shape alone: enough to tell another kind of record from a damaged MAC address. */
    static boolean isIpAddress(Cells cells, int cell) {
        byte[] bytes = cells.bytes();
        int dots = 0;
        int colons = 0;
        boolean shortened = false;
        for (int at = cells.from(cell); at < cells.to(cell); at++) {
            if (bytes[at] == '.') {
                dots++;
            } else if (bytes[at] == ':') {
                shortened |= colons++ > 0 && bytes[at - 1] == ':';
            } else if (!HexFormat.isHexDigit(bytes[at])) {
                return false;
            }
        }
        return dots == 3 || colons == 7 || shortened;
    }
}
