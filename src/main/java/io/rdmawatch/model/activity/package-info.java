/** What this host's ports did over a run of readings. */
@NullMarked
package io.rdmawatch.model.activity;

import org.jspecify.annotations.NullMarked;
