/** What went wrong on links and ports, and when: what a poll records, and what is read back for a window of time. */
@NullMarked
package io.rdmawatch.model.history;

import org.jspecify.annotations.NullMarked;
