/** The SLF4J back end: one logfmt or JSON line per event on standard error, as Prometheus's tools write them. */
@NullMarked
package io.rdmawatch.platform.log;

import org.jspecify.annotations.NullMarked;
