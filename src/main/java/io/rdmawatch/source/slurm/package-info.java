/** Slurm, through its own commands. */
@NullMarked
package io.rdmawatch.source.slurm;

import org.jspecify.annotations.NullMarked;
