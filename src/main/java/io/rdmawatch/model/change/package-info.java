/** What differs between two saved states. */
@NullMarked
package io.rdmawatch.model.change;

import org.jspecify.annotations.NullMarked;
