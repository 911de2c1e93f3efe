package io.rdmawatch.output.terminal;

/** Emphasis for a piece of text. It is never the only signal: a {@link Screen} may drop it. */
public enum Style {
    PLAIN(0),
    BOLD(1),
    DIM(2),
    RED(31),
    GREEN(32),
    YELLOW(33),
    CYAN(36);

    /** The parameter of ECMA-48's Select Graphic Rendition. */
    final int code;

    Style(int code) {
        this.code = code;
    }
}
