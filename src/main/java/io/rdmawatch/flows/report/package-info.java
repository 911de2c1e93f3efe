/** Arranges counted traffic, and writes it as text, JSON, CSV and HTML. */
@NullMarked
package io.rdmawatch.flows.report;

import org.jspecify.annotations.NullMarked;
