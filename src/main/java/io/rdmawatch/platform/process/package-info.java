/** This process: its signals and what it uses. */
@NullMarked
package io.rdmawatch.platform.process;

import org.jspecify.annotations.NullMarked;
