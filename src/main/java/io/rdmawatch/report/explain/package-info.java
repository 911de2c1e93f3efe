/** Why a job failed or slowed down: which hosts and what time to ask about, and what the answers add up to. */
@NullMarked
package io.rdmawatch.report.explain;

import org.jspecify.annotations.NullMarked;
