/** Shares readings among those who ask, runs periodic jobs, and holds the latest results. */
@NullMarked
package io.rdmawatch.agent;

import org.jspecify.annotations.NullMarked;
