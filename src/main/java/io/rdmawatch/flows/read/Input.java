package io.rdmawatch.flows.read;

import java.io.IOException;
import java.io.InputStream;

/** Something to read records from. */
public abstract class Input {
    private final String name;

    Input(String name) {
        this.name = name;
    }

    public static Input standard(InputStream in) {
        return new Input("standard input") {
            @Override
            void read(Content content, BadRows badRows) throws IOException {
                content.read(in, 0);
            }
        };
    }

    final String name() {
        return name;
    }

    /** Whether it is no fault if this turns out not to be a flow log. */
    boolean mayBeSomethingElse() {
        return false;
    }

    abstract void read(Content content, BadRows badRows) throws IOException;
}
