/** A host's counters from other tools' output, as people paste it into tickets. */
@NullMarked
package io.rdmawatch.source.text;

import org.jspecify.annotations.NullMarked;
