/** Which job had which hosts, and when. */
@NullMarked
package io.rdmawatch.model.jobs;

import org.jspecify.annotations.NullMarked;
