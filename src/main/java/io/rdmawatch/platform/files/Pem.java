package io.rdmawatch.platform.files;

import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;

/** Certificates and private keys (PKCS#8, PKCS#1 or SEC1) in PEM text, which may be indented and hold other blocks and remarks too. What is wrong with the text is thrown as an {@link IllegalArgumentException}, worded for an operator. */
public final class Pem {
    private Pem() {}

    public static List<X509Certificate> certificates(String text) {
        var found = new ArrayList<X509Certificate>();
        try {
            for (Object block : blocks(text)) {
                if (block instanceof X509CertificateHolder certificate) {
                    found.add(new JcaX509CertificateConverter().getCertificate(certificate));
                }
            }
        } catch (CertificateException | IOException | RuntimeException e) {
            throw new IllegalArgumentException("it holds a damaged certificate; copy it again", e);
        }
        if (found.isEmpty()) {
            throw new IllegalArgumentException("it holds no certificate; one starts with -----BEGIN CERTIFICATE-----");
        }
        return found;
    }

    /** The private half of the given public key. */
    public static PrivateKey privateKey(String text, PublicKey owner) {
        if (text.contains("ENCRYPTED PRIVATE KEY") || text.contains(",ENCRYPTED")) {
            throw new IllegalArgumentException("the key has a passphrase; write it without one, with 'openssl pkey'");
        }
        if (!text.contains("PRIVATE KEY-----")) {
            throw new IllegalArgumentException("it holds no private key; one starts with -----BEGIN PRIVATE KEY-----");
        }
        String mismatch = "the key is damaged or is not the certificate's; give the two that were made together";
        try {
            for (Object block : blocks(text)) {
                if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block)
                        instanceof PrivateKeyInfo info) {
                    PrivateKey key = KeyFactory.getInstance(owner.getAlgorithm())
                            .generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded()));
                    if (arePair(key, owner)) {
                        return key;
                    }
                }
            }
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            throw new IllegalArgumentException(mismatch, e);
        }
        throw new IllegalArgumentException(mismatch);
    }

    /** What one end of a connection shows the other. */
    public static KeyManager[] identity(List<X509Certificate> chain, PrivateKey key)
            throws GeneralSecurityException, IOException {
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("own", key, noPassword, chain.toArray(X509Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
        factory.init(store, noPassword);
        return factory.getKeyManagers();
    }

    private static List<Object> blocks(String text) throws IOException {
        var blocks = new ArrayList<Object>();
        try (var parser =
                new PEMParser(new StringReader(text.replaceAll("-----(BEGIN|END) [A-Z0-9 ]{1,40}-----", "\n$0\n")))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        }
        return blocks;
    }

    private static boolean arePair(PrivateKey key, PublicKey owner) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (owner.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> owner.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(owner);
        return signature.verify(signed);
    }
}
