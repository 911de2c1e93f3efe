/** What {@code drain} did and remembers. */
@NullMarked
package io.rdmawatch.model.drain;

import org.jspecify.annotations.NullMarked;
