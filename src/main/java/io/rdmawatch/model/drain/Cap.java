package io.rdmawatch.model.drain;

import io.rdmawatch.model.OperatorException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** How many hosts may be held at once: a count, or a percentage of the scheduler's nodes. */
public record Cap(BigDecimal amount, boolean percent) {
    public static Cap parse(String text) {
        String number = text.strip().replaceFirst("\\s*%$", "");
        boolean percent = text.strip().endsWith("%");
        if (!number.matches(percent ? "100|\\d{1,2}(\\.\\d{1,6})?" : "\\d{1,9}")) {
            throw new OperatorException("'" + text + "' is neither a count nor a share", "write it as 8 or 2%");
        }
        return new Cap(new BigDecimal(number), percent);
    }

    /** A share is rounded up, so that a small cluster can have one host drained. */
    public int of(int nodes) {
        return (percent
                        ? amount.multiply(BigDecimal.valueOf(nodes))
                                .movePointLeft(2)
                                .setScale(0, RoundingMode.CEILING)
                        : amount)
                .intValueExact();
    }
}
