/** The chassis of simulated switches. */
@NullMarked
package io.rdmawatch.sim.hardware;

import org.jspecify.annotations.NullMarked;
