package io.rdmawatch.flows.report;

import io.rdmawatch.model.SafeText;

/** Builds markup from a fixed template and values, which are always escaped. */
final class Html {
    private static final String HOLE = "{}";

    private final StringBuilder markup = new StringBuilder();

    /** Fills each {@code {}} of the template with the next value. */
    Html add(String template, Object... values) {
        int at = 0;
        for (Object value : values) {
            int hole = template.indexOf(HOLE, at);
            markup.append(template, at, hole).append(escape(String.valueOf(value)));
            at = hole + HOLE.length();
        }
        markup.append(template, at, template.length());
        return this;
    }

    private static String escape(String text) {
        return SafeText.of(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
