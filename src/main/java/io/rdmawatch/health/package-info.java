/** Pure rules: earlier memory and a snapshot give findings and new memory. Nothing here reads a file or a clock. */
@NullMarked
package io.rdmawatch.health;

import org.jspecify.annotations.NullMarked;
