/** Which containers hold which devices, from the kubelet; and what those pods are, from the API server. */
@NullMarked
package io.rdmawatch.source.kubernetes;

import org.jspecify.annotations.NullMarked;
