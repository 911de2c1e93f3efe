package io.rdmawatch.source.netdev;

import java.io.IOException;

/** One or more calls to the kernel. */
interface Query<T> {
    T run() throws IOException;
}
