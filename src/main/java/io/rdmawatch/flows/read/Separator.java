package io.rdmawatch.flows.read;

/** What stands between the cells of a row, in the order in which they are tried. */
enum Separator {
    /** Any run of spaces and tabs. */
    BLANKS(' '),
    TAB('\t'),
    COMMA(','),
    SEMICOLON(';'),
    BAR('|'),
    /** One space, between cells that may be quoted. */
    SPACE(' ');

    final byte character;

    Separator(char character) {
        this.character = (byte) character;
    }
}
