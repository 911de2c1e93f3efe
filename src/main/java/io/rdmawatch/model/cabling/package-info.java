/** How a fabric is cabled, how it was meant to be, and what differs. */
@NullMarked
package io.rdmawatch.model.cabling;

import org.jspecify.annotations.NullMarked;
