package io.rdmawatch.source.process;

import java.time.Duration;

/** An outside program, as its flags describe it. */
public interface Program {
    /** What messages call it. */
    String name();

    /** A file, or a name to look for on the PATH. */
    String path();

    /** For one process. */
    Duration timeout();

    /** The start of its flags {@code --PREFIX.path} and {@code --PREFIX.timeout}. */
    default String flagPrefix() {
        return name();
    }
}
