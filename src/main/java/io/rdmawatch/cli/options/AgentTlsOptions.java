package io.rdmawatch.cli.options;

import io.rdmawatch.app.MisuseException;
import io.rdmawatch.source.remote.AgentTls;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files for TLS with an agent. */
public final class AgentTlsOptions {
    @Option(
            names = "--agent.ca-file",
            paramLabel = "FILE",
            description = "The certificates to trust for an https agent.")
    public @Nullable Path caFile;

    @Option(
            names = "--agent.cert-file",
            paramLabel = "FILE",
            description = "The client certificate to show an https agent.")
    public @Nullable Path certFile;

    @Option(
            names = "--agent.key-file",
            paramLabel = "FILE",
            description = "That certificate's key, unless it is in the same file.")
    public @Nullable Path keyFile;

    public AgentTls tls() {
        if (keyFile != null && certFile == null) {
            throw new MisuseException("--agent.key-file needs --agent.cert-file");
        }
        return new AgentTls(caFile, certFile, keyFile);
    }
}
