package io.rdmawatch.cli.options;

import io.rdmawatch.app.MisuseException;
import io.rdmawatch.source.remote.AgentConnection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The running agent that a command asks. */
@Command
public final class AgentOptions {
    @Option(
            names = "--agent",
            paramLabel = "URL",
            description = "Ask this running agent, such as sweeper:9315, and read nothing here.")
    public @Nullable String url;

    @Mixin
    public final AgentTlsOptions files = new AgentTlsOptions();

    public boolean isGiven() {
        return url != null;
    }

    public Optional<AgentConnection> connection() {
        return Optional.ofNullable(url).map(given -> new AgentConnection(given, files.tls()));
    }

    /** {@code why} says what only an agent can do. */
    public AgentConnection required(String why) {
        return connection()
                .orElseThrow(() -> new MisuseException(why + "; name it with --agent, such as --agent localhost"));
    }
}
