/** Results for a person at a terminal, and the JSON and CSV that commands print for programs. */
@NullMarked
package io.rdmawatch.output.terminal;

import org.jspecify.annotations.NullMarked;
