/** Running other programs. */
@NullMarked
package io.rdmawatch.source.process;

import org.jspecify.annotations.NullMarked;
