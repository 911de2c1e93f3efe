package io.rdmawatch.source.remote;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.CaFile;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.Pem;
import io.rdmawatch.platform.files.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Whom a client of agents trusts, and what it shows them. */
public final class AgentTls {
    public static final AgentTls DEFAULT = new AgentTls(null, null, null);

    private final @Nullable Path caFile;
    private final @Nullable Path certFile;
    private final @Nullable Path keyFile;
    private @Nullable SSLSocketFactory sockets;

    /** {@code caFile} takes the place of the system's authorities. Without {@code keyFile}, the key is in {@code certFile}. */
    public AgentTls(@Nullable Path caFile, @Nullable Path certFile, @Nullable Path keyFile) {
        this.caFile = caFile;
        this.certFile = certFile;
        this.keyFile = keyFile;
    }

    /** The files are read once, at the first connection that needs them. */
    synchronized SSLSocketFactory sockets() throws IOException {
        if (sockets == null) {
            try {
                SSLContext context = SSLContext.getInstance("TLS");
                context.init(
                        certFile == null ? null : identity(certFile),
                        new TrustManager[] {
                            CaFile.trustManager(
                                    caFile == null ? List.of() : read("--agent.ca-file", caFile, Pem::certificates))
                        },
                        null);
                sockets = context.getSocketFactory();
            } catch (GeneralSecurityException e) {
                throw new SSLException(e);
            }
        }
        return sockets;
    }

    /** What to try after a failed handshake. A server that wants a certificate may just hang up. */
    String advice() {
        return "name its certificate authority with --agent.ca-file"
                + (certFile == null
                        ? ", and give --agent.cert-file if it asks for a client certificate"
                        : ", and check that it trusts --agent.cert-file");
    }

    private KeyManager[] identity(Path certificates) throws GeneralSecurityException, IOException {
        List<X509Certificate> chain = read("--agent.cert-file", certificates, Pem::certificates);
        return Pem.identity(
                chain,
                read(
                        "--agent.key-file",
                        keyFile == null ? certificates : keyFile,
                        text -> Pem.privateKey(text, chain.getFirst().getPublicKey())));
    }

    private static <T> T read(String flag, Path file, Function<String, T> parse) {
        try {
            return parse.apply(TextFile.read(file, CaFile.MAX_BYTES));
        } catch (IOException e) {
            throw new OperatorException("cannot read " + flag + " " + file + ": " + FileProblem.of(e), e);
        } catch (IllegalArgumentException e) {
            throw new OperatorException(flag + " " + file + ": " + e.getMessage(), e);
        }
    }
}
