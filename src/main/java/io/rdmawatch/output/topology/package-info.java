/** Writes a fabric's cabling as a file for another program. */
@NullMarked
package io.rdmawatch.output.topology;

import org.jspecify.annotations.NullMarked;
