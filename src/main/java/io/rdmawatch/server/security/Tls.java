package io.rdmawatch.server.security;

import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/** The server's TLS, as one version of the web config sets it. */
public final class Tls {
    /** What a client's certificate, or the lack of one, is worth. */
    public enum Standing {
        REFUSED,
        UNKNOWN,
        VERIFIED
    }

    private final SSLContext context;
    private final SSLParameters parameters;
    private final ClientTrust clients;

    Tls(SSLContext context, SSLParameters parameters, ClientTrust clients) {
        this.context = context;
        this.parameters = parameters;
        this.clients = clients;
    }

    public SSLContext context() {
        return context;
    }

    public SSLEngine newEngine() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        engine.setSSLParameters(parameters);
        return engine;
    }

    /** Asked at every request, since a connection may outlive the rules of its handshake. */
    public Standing judge(List<X509Certificate> chain) {
        if (chain.isEmpty()) {
            return clients.isRequired() ? Standing.REFUSED : Standing.UNKNOWN;
        }
        try {
            clients.checkClientTrusted(
                    chain.toArray(X509Certificate[]::new),
                    chain.getFirst().getPublicKey().getAlgorithm());
            return clients.isVerified() ? Standing.VERIFIED : Standing.UNKNOWN;
        } catch (CertificateException _) {
            return Standing.REFUSED;
        }
    }
}
