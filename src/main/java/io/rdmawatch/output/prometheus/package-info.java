/** Snapshots as Prometheus text, written straight from the columns. */
@NullMarked
package io.rdmawatch.output.prometheus;

import org.jspecify.annotations.NullMarked;
