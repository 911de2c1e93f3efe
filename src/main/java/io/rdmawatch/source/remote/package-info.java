/** What a running agent knows, from its API. */
@NullMarked
package io.rdmawatch.source.remote;

import org.jspecify.annotations.NullMarked;
