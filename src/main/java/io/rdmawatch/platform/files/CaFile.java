package io.rdmawatch.platform.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Collection;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The certificate authorities that a client trusts in place of the system's. */
public final class CaFile {
    public static final int MAX_BYTES = 1 << 20;

    private CaFile() {}

    /** From the file's PEM text, which may be indented. Not through {@link Pem}, whose library a node's agent need not load. */
    public static SSLSocketFactory trusting(String pem) throws GeneralSecurityException, IOException {
        String plain = pem.lines().map(String::strip).collect(Collectors.joining("\n"));
        var authorities = CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(plain.getBytes(UTF_8)));
        if (authorities.isEmpty()) {
            throw new CertificateException("no certificate");
        }
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, new X509TrustManager[] {trustManager(authorities)}, null);
        return context.getSocketFactory();
    }

    /** With no authorities, it goes by the runtime's own. */
    public static X509TrustManager trustManager(Collection<? extends Certificate> authorities)
            throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate authority : authorities) {
            store.setCertificateEntry("ca" + store.size(), authority);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(authorities.isEmpty() ? null : store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }
}
