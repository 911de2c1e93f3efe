/** Planned work and known faults, whose findings are shown and do not count. */
@NullMarked
package io.rdmawatch.model.silence;

import org.jspecify.annotations.NullMarked;
