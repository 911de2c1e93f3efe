/** An InfiniBand subnet: its topology, and the counters of one sweep. */
@NullMarked
package io.rdmawatch.model.fabric;

import org.jspecify.annotations.NullMarked;
