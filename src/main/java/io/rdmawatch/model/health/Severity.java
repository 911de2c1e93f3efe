package io.rdmawatch.model.health;

import java.util.Locale;

/** How much an event matters. */
public enum Severity {
    INFO,
    WARNING,
    CRITICAL;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
