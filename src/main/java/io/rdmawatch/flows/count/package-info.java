/** Sums EFA records by pair, counting each flow once. */
@NullMarked
package io.rdmawatch.flows.count;

import org.jspecify.annotations.NullMarked;
