/** Builds AWS SDK clients that contact nothing but what the operator asked for. */
@NullMarked
package io.rdmawatch.platform.aws;

import org.jspecify.annotations.NullMarked;
