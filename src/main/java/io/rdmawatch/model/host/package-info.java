/** What this host's RDMA adapters showed at one moment, and the catalogue of their counters. */
@NullMarked
package io.rdmawatch.model.host;

import org.jspecify.annotations.NullMarked;
