/** A simulated host: a sysfs tree of real files, which the real source reads. */
@NullMarked
package io.rdmawatch.sim.host;

import org.jspecify.annotations.NullMarked;
