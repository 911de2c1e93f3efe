/** The fabric as cables, and what is wrong with them. */
@NullMarked
package io.rdmawatch.model.links;

import org.jspecify.annotations.NullMarked;
