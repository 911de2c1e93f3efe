/** Immutable snapshots, findings and the small interfaces that sources implement. Uses no other package. */
@NullMarked
package io.rdmawatch.model;

import org.jspecify.annotations.NullMarked;
