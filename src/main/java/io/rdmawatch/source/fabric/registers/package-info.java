/** Modules, bit error rates and switch sensors from NVIDIA's access registers, read with Get MADs beside the sweeps. */
@NullMarked
package io.rdmawatch.source.fabric.registers;

import org.jspecify.annotations.NullMarked;
