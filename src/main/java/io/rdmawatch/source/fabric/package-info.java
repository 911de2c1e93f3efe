/** What both ways of reading a fabric share: the InfiniBand tools' own configuration files. */
@NullMarked
package io.rdmawatch.source.fabric;

import org.jspecify.annotations.NullMarked;
