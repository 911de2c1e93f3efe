/** What outlives a restart: the verdict's state, the history of events, and snapshot files. */
@NullMarked
package io.rdmawatch.store;

import org.jspecify.annotations.NullMarked;
