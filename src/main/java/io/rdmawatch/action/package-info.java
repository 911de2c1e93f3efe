/** The only code that changes anything outside the state folder: draining and resuming hosts through a scheduler. */
@NullMarked
package io.rdmawatch.action;

import org.jspecify.annotations.NullMarked;
