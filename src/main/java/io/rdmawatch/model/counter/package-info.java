/** The one catalogue of counters, and what a counter did between two readings. */
@NullMarked
package io.rdmawatch.model.counter;

import org.jspecify.annotations.NullMarked;
