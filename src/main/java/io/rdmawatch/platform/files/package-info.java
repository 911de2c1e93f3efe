/** Reading the files that people write, and writing files that others read. */
@NullMarked
package io.rdmawatch.platform.files;

import org.jspecify.annotations.NullMarked;
