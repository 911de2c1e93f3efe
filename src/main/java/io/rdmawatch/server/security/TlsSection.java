package io.rdmawatch.server.security;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.Pem;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;

/** Reads {@code tls_server_config}. */
final class TlsSection {
    private static final String KEY = "tls_server_config";
    private static final Map<String, Integer> MINOR_VERSIONS = Map.of("TLS10", 0, "TLS11", 1, "TLS12", 2, "TLS13", 3);
    private static final Map<String, String> CURVES =
            Map.of("CurveP256", "secp256r1", "CurveP384", "secp384r1", "CurveP521", "secp521r1", "X25519", "x25519");

    private final ConfigSection root;
    private final ConfigSection section;
    private final UnaryOperator<String> files;

    /** {@code files} gives the text of a file by the name that the config has for it. */
    TlsSection(ConfigSection root, UnaryOperator<String> files) {
        this.root = root;
        this.files = files;
        this.section = root.section(
                KEY,
                "cert_file",
                "key_file",
                "cert",
                "key",
                "client_ca_file",
                "client_ca",
                "client_auth_type",
                "client_allowed_sans",
                "min_version",
                "max_version",
                "cipher_suites",
                "prefer_server_cipher_suites",
                "curve_preferences");
    }

    /** Empty if the section asks for no TLS. */
    Optional<Tls> read() {
        boolean wanted =
                Stream.of("cert_file", "key_file", "cert", "key", "client_ca_file", "client_ca", "client_auth_type")
                                .anyMatch(key -> section.text(key).isPresent())
                        || !allowedNames().isEmpty();
        if (!wanted) {
            return Optional.empty();
        }
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            ClientTrust clients = clients();
            context.init(identity(), new TrustManager[] {clients}, null);
            return Optional.of(new Tls(context, parameters(context, clients), clients));
        } catch (GeneralSecurityException | IOException e) {
            throw root.wrong(KEY, "cannot be used: " + e.getMessage());
        }
    }

    private KeyManager[] identity() throws GeneralSecurityException, IOException {
        List<X509Certificate> chain =
                pem("cert", Pem::certificates).orElseThrow(() -> root.wrong(KEY, "it needs cert_file or cert"));
        PrivateKey key = pem(
                        "key", text -> Pem.privateKey(text, chain.getFirst().getPublicKey()))
                .orElseThrow(() -> root.wrong(KEY, "it needs key_file or key"));
        return Pem.identity(chain, key);
    }

    private ClientTrust clients() throws GeneralSecurityException, IOException {
        ClientAuth policy = section.value("client_auth_type", ConfigSection.oneOf(ClientAuth.BY_NAME))
                .orElse(ClientAuth.NONE);
        List<X509Certificate> authorities = pem("client_ca", Pem::certificates).orElse(List.of());
        if (policy == ClientAuth.NONE
                && !(authorities.isEmpty() && allowedNames().isEmpty())) {
            throw root.wrong(
                    KEY,
                    "clients' certificates would not be checked; add 'client_auth_type: RequireAndVerifyClientCert'");
        }
        return new ClientTrust(policy, authorities, allowedNames());
    }

    private List<String> allowedNames() {
        return section.list("client_allowed_sans", name -> name);
    }

    /** A file wins over inline text. */
    private <T> Optional<T> pem(String key, Function<String, T> parse) {
        Function<String, T> worded = text -> {
            try {
                return parse.apply(text);
            } catch (IllegalArgumentException e) {
                throw new OperatorException(String.valueOf(e.getMessage()), e);
            }
        };
        return section.value(key + "_file", name -> worded.apply(files.apply(name)))
                .or(() -> section.value(key, worded));
    }

    private SSLParameters parameters(SSLContext context, ClientTrust clients) {
        var parameters = new SSLParameters(cipherSuites(context), protocols());
        parameters.setUseCipherSuitesOrder(section.isOn("prefer_server_cipher_suites", true));
        List<String> curves = section.list("curve_preferences", ConfigSection.oneOf(CURVES));
        if (!curves.isEmpty()) {
            parameters.setNamedGroups(curves.stream().distinct().toArray(String[]::new));
        }
        if (clients.isRequired()) {
            parameters.setNeedClientAuth(true);
        } else {
            parameters.setWantClientAuth(clients.isAsked());
        }
        return parameters;
    }

    /** The JDK speaks nothing older than TLS 1.2. */
    private String[] protocols() {
        int oldest = Math.max(
                2,
                section.value("min_version", ConfigSection.oneOf(MINOR_VERSIONS))
                        .orElse(2));
        int newest = section.value("max_version", ConfigSection.oneOf(MINOR_VERSIONS))
                .orElse(3);
        if (newest < oldest) {
            throw section.wrong("max_version", "it must be at least TLS12, and at least min_version");
        }
        return IntStream.rangeClosed(oldest, newest)
                .mapToObj(minor -> "TLSv1." + minor)
                .toArray(String[]::new);
    }

    /** The list is for TLS 1.2 alone, whose suites have {@code _WITH_} in their names. */
    private String[] cipherSuites(SSLContext context) {
        List<String> available = List.of(context.getServerSocketFactory().getDefaultCipherSuites());
        var known = new HashMap<String, String>();
        available.forEach(name -> known.put(name, name));
        // Go still takes these, which lack forward secrecy; the JDK does not, so they are passed over.
        Stream.of("128_CBC_SHA", "256_CBC_SHA", "128_GCM_SHA256", "256_GCM_SHA384")
                .map(cipher -> "TLS_RSA_WITH_AES_" + cipher)
                .forEach(name -> known.put(name, name));
        List<String> chosen = section.list("cipher_suites", ConfigSection.oneOf(known));
        return Stream.concat(
                        available.stream().filter(name -> chosen.isEmpty() || !name.contains("_WITH_")),
                        chosen.stream().filter(available::contains))
                .distinct()
                .toArray(String[]::new);
    }
}
