package io.rdmawatch.model;

/** Sorts names as people do: {@code mlx5_2} before {@code mlx5_10}. */
public final class NameOrder {
    private NameOrder() {}

    public static int compare(String first, String second) {
        int at = 0;
        while (at < first.length() && at < second.length()) {
            int digits = digitsAt(first, at);
            int otherDigits = digitsAt(second, at);
            if (digits > 0 && otherDigits > 0 && digits != otherDigits) {
                return Integer.compare(digits, otherDigits);
            }
            if (first.charAt(at) != second.charAt(at)) {
                return Character.compare(first.charAt(at), second.charAt(at));
            }
            at++;
        }
        return Integer.compare(first.length(), second.length());
    }

    private static int digitsAt(String name, int start) {
        int end = start;
        while (end < name.length() && name.charAt(end) >= '0' && name.charAt(end) <= '9') {
            end++;
        }
        return end - start;
    }
}
