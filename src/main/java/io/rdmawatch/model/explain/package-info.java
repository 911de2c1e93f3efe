/** The question of why a job failed or slowed down, what logs and agents say of it, and the answer. */
@NullMarked
package io.rdmawatch.model.explain;

import org.jspecify.annotations.NullMarked;
