/** Finds flow log records in files, streams and log groups, whatever holds them. */
@NullMarked
package io.rdmawatch.flows.read;

import org.jspecify.annotations.NullMarked;
