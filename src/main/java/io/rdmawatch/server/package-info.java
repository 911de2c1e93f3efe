/** HTTP: listeners, the route table, and the limits that keep one client from hurting the others. */
@NullMarked
package io.rdmawatch.server;

import org.jspecify.annotations.NullMarked;
