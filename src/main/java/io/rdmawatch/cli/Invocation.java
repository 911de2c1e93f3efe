package io.rdmawatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.SafeText;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;

/** What a command gets from its process. Tests pass their own. */
public record Invocation(Map<String, String> environment, InputStream in, PrintStream out, PrintStream err) {
    public Invocation {
        environment = Map.copyOf(environment);
    }

    static Invocation ofThisProcess() {
        // Always UTF-8: cron and systemd start programs without a locale.
        return new Invocation(
                System.getenv(),
                System.in,
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), true, UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    }

    /** One line on standard error, for the person who ran the command. */
    void tell(String message) {
        err.println("rdmawatch: " + SafeText.of(message));
    }
}
