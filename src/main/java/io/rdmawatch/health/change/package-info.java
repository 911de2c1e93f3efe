/** Compares readings: two saved states, or a run of live ones. */
@NullMarked
package io.rdmawatch.health.change;

import org.jspecify.annotations.NullMarked;
