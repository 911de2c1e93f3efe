/** Verdicts, findings and events, and what the rules remember from one poll to the next. */
@NullMarked
package io.rdmawatch.model.health;

import org.jspecify.annotations.NullMarked;
