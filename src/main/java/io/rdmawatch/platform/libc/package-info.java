/** The few C library calls that the JDK has no equal of. */
@NullMarked
package io.rdmawatch.platform.libc;

import org.jspecify.annotations.NullMarked;
