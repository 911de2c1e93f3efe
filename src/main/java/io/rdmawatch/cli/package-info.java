/** One class per command, their options, and the wiring of everything else. */
@NullMarked
package io.rdmawatch.cli;

import org.jspecify.annotations.NullMarked;
