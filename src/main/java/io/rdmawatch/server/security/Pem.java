package io.rdmawatch.server.security;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Certificates and private keys (PKCS#8, PKCS#1 or SEC1) in PEM text, which may hold other blocks and remarks too. */
final class Pem {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----([A-Za-z0-9+/=\\s]*+)-----END \\1-----");
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final byte[] VERSION_0 = {0x02, 0x01, 0x00};

    private record Block(String label, String base64) {}

    private Pem() {}

    static List<X509Certificate> certificates(String text) {
        var found = new ArrayList<X509Certificate>();
        try {
            for (Block block : blocks(text, "CERTIFICATE")) {
                found.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.base64()))));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw new OperatorException("it holds a damaged certificate; copy it again", e);
        }
        if (found.isEmpty()) {
            throw new OperatorException("it holds no certificate; one starts with -----BEGIN CERTIFICATE-----");
        }
        return found;
    }

    /** The private half of the given public key. */
    static PrivateKey privateKey(String text, PublicKey owner) {
        if (text.contains("ENCRYPTED PRIVATE KEY") || text.contains(",ENCRYPTED")) {
            throw new OperatorException("the key has a passphrase; write it without one, with 'openssl pkey'");
        }
        Block block = blocks(text, "PRIVATE KEY").stream()
                .findFirst()
                .orElseThrow(() ->
                        new OperatorException("it holds no private key; one starts with -----BEGIN PRIVATE KEY-----"));
        String mismatch = "the key is damaged or is not the certificate's; give the two that were made together";
        try {
            byte[] der = Base64.getMimeDecoder().decode(block.base64());
            PrivateKey key = KeyFactory.getInstance(owner.getAlgorithm())
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(block.label().equals("PRIVATE KEY") ? der : asPkcs8(der, owner)));
            if (!arePair(key, owner)) {
                throw new OperatorException(mismatch);
            }
            return key;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new OperatorException(mismatch, e);
        }
    }

    private static List<Block> blocks(String text, String labelEnd) {
        return BLOCK.matcher(text)
                .results()
                .map(match -> new Block(requireNonNull(match.group(1)), requireNonNull(match.group(2))))
                .filter(block -> block.label().endsWith(labelEnd))
                .toList();
    }

    private static boolean arePair(PrivateKey key, PublicKey owner) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (owner.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> owner.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(VERSION_0);
        byte[] signed = signature.sign();
        signature.initVerify(owner);
        signature.update(VERSION_0);
        return signature.verify(signed);
    }

    /** PKCS#8 (RFC 5208) is a version, the algorithm, and the older form. A public key starts with that algorithm. */
    private static byte[] asPkcs8(byte[] olderForm, PublicKey owner) {
        byte[] publicKey = requireNonNull(owner.getEncoded());
        int algorithm = publicKey[1] >= 0 ? 2 : 2 + (publicKey[1] & 0x7F);
        var fields = new ByteArrayOutputStream();
        fields.writeBytes(VERSION_0);
        fields.write(publicKey, algorithm, 2 + publicKey[algorithm + 1]);
        fields.writeBytes(tagged(OCTET_STRING, olderForm));
        return tagged(SEQUENCE, fields.toByteArray());
    }

    private static byte[] tagged(int tag, byte[] content) {
        var der = new ByteArrayOutputStream();
        der.write(tag);
        if (content.length > 0xFF) {
            der.write(0x82);
            der.write(content.length >> 8);
        } else if (content.length > 0x7F) {
            der.write(0x81);
        }
        der.write(content.length);
        der.writeBytes(content);
        return der.toByteArray();
    }
}
