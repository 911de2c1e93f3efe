/** The live display of {@code top}. Only {@link LiveTerminal} touches JLine. */
@NullMarked
package io.rdmawatch.output.terminal.top;

import org.jspecify.annotations.NullMarked;
