package io.rdmawatch.source.kubernetes;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.CaFile;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.JsonMapping;
import io.rdmawatch.platform.files.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The Kubernetes API server. Both files rotate, so each request reads them afresh. */
public record ApiServer(URI url, Path caFile, Path tokenFile) {
    private static final int CONNECT_MILLIS = 5000;
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

    private static final class Bodies {
        static final JsonMapper JSON = JsonMapping.mapper(256, 64);
    }

    /** The server responded, and said no. */
    static final class RefusedException extends IOException {
        final int status;
        final Duration retryAfter;

        RefusedException(int status, Duration retryAfter) {
            super("it responded with HTTP status " + status);
            this.status = status;
            this.retryAfter = retryAfter;
        }
    }

    /** The body of a GET. {@code idleTimeout} is the longest wait for its next byte. */
    InputStream open(String pathAndQuery, Duration idleTimeout) throws IOException {
        return bodyOf(request(pathAndQuery, idleTimeout));
    }

    /** One object, or one page of a list. */
    public JsonNode get(String pathAndQuery) throws IOException {
        try (InputStream body = open(pathAndQuery, IDLE_TIMEOUT)) {
            return Bodies.JSON.readTree(body);
        } catch (JacksonException e) {
            throw new IOException("its response is cut off or is not JSON", e);
        }
    }

    /** Writes an object back as it was read and changed. False if someone else has changed it meanwhile. */
    public boolean replace(String path, JsonNode object) throws IOException {
        HttpURLConnection request = request(path, IDLE_TIMEOUT);
        request.setRequestMethod("PUT");
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        request.getOutputStream().write(Bodies.JSON.writeValueAsBytes(object));
        if (request.getResponseCode() == HttpURLConnection.HTTP_CONFLICT) {
            request.disconnect();
            return false;
        }
        bodyOf(request).close();
        return true;
    }

    private HttpURLConnection request(String pathAndQuery, Duration idleTimeout) throws IOException {
        var request = (HttpURLConnection) URI.create(url.toString().replaceFirst("/+$", "") + pathAndQuery)
                .toURL()
                .openConnection(Proxy.NO_PROXY);
        // Plain HTTP is a local proxy, which signs in for us: a token is never sent in the clear.
        if (request instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(trusting());
            secure.setRequestProperty("Authorization", "Bearer " + token());
        }
        request.setRequestProperty("Accept", "application/json");
        request.setRequestProperty("User-Agent", "rdmawatch");
        request.setRequestProperty("Connection", "close");
        request.setInstanceFollowRedirects(false);
        request.setConnectTimeout(CONNECT_MILLIS);
        request.setReadTimeout((int) idleTimeout.toMillis());
        return request;
    }

    private static InputStream bodyOf(HttpURLConnection request) throws IOException {
        int status = request.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK) {
            Duration retryAfter = Duration.ofSeconds(Math.clamp(request.getHeaderFieldInt("Retry-After", 0), 0, 300));
            request.disconnect();
            throw new RefusedException(status, retryAfter);
        }
        return request.getInputStream();
    }

    /** The cause and the fix of a failure to follow a resource, such as {@code pods}. */
    String describe(IOException failure, String resource) {
        return describe(failure, "watch", resource, "list and watch");
    }

    /** {@code verbs} are the rights that the deed needs. */
    public String describe(IOException failure, String deed, String resource, String verbs) {
        int status = failure instanceof RefusedException refused ? refused.status : 0;
        String fix = switch (status) {
            case HttpURLConnection.HTTP_UNAUTHORIZED -> "the token in " + tokenFile + " is wrong or has expired";
            case HttpURLConnection.HTTP_FORBIDDEN -> "let the service account " + verbs + " " + resource;
            default ->
                failure instanceof SSLHandshakeException
                        ? "check --kubernetes.ca-file"
                        : "check --kubernetes.api-url and that the server is up";
        };
        return "cannot " + deed + " " + resource + " at " + url + ": " + FileProblem.of(failure) + "; " + fix;
    }

    private String token() {
        String token = read(tokenFile, "--kubernetes.token-file").strip();
        if (!token.matches("[!-~]+")) {
            throw new OperatorException(tokenFile + " does not hold one token", "check --kubernetes.token-file");
        }
        return token;
    }

    private SSLSocketFactory trusting() throws IOException {
        try {
            return CaFile.trusting(read(caFile, "--kubernetes.ca-file"));
        } catch (GeneralSecurityException e) {
            throw new OperatorException(caFile + " holds no PEM certificate", "check --kubernetes.ca-file", e);
        }
    }

    private static String read(Path file, String flag) {
        try {
            return TextFile.read(file, MAX_FILE_BYTES);
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot read " + file + ": " + FileProblem.of(e), "mount the service account, or give " + flag, e);
        }
    }
}
