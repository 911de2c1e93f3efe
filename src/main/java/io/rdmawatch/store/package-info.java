/** What outlives a restart: the verdict's state and the history of events. */
@NullMarked
package io.rdmawatch.store;

import org.jspecify.annotations.NullMarked;
