/** A simulated InfiniBand subnet that answers real datagrams. It shares our layouts, so it cannot prove them. */
@NullMarked
package io.rdmawatch.sim.fabric;

import org.jspecify.annotations.NullMarked;
