package io.rdmawatch.source.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.JsonMapping;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.json.JsonMapper;

/** Requests to one agent. A password in its URL is sent as basic auth and never shown. */
public final class AgentConnection {
    private static final int DEFAULT_PORT = 9315;
    private static final int CONNECT_MILLIS = 10_000;
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final long MAX_MIB = 512;
    private static final int DEEPEST = 32;
    private static final JsonMapper JSON = JsonMapping.mapper(MAX_MIB, DEEPEST);

    private final String base;
    private final @Nullable String authorization;
    private final AgentTls tls;

    /** {@code url} may be just a host. */
    public AgentConnection(String url, AgentTls tls) {
        boolean bare = !url.contains("://");
        URI address = parse(bare ? "http://" + url : url);
        String port = address.getPort() >= 0 ? ":" + address.getPort() : bare ? ":" + DEFAULT_PORT : "";
        this.base = address.getScheme() + "://" + address.getHost() + port
                + Objects.requireNonNullElse(address.getRawPath(), "").replaceFirst("/(metrics)?$", "");
        this.authorization = address.getUserInfo();
        this.tls = tls;
    }

    /** Its URL, without the password. */
    @Override
    public String toString() {
        return base;
    }

    /** A path with the parameters that are not empty, each as a name and then its value. */
    static String path(String route, Object... parameters) {
        var query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < parameters.length; i += 2) {
            String value = parameters[i + 1].toString();
            if (!value.isEmpty()) {
                query.add(parameters[i] + "=" + URLEncoder.encode(value, UTF_8));
            }
        }
        return "/api/v1/" + route + query;
    }

    <T> T get(String path, Class<T> type) {
        return ask("GET", path, null, body -> read(body, type));
    }

    <T> T send(String method, String path, @Nullable Record request, Class<T> type) {
        return ask(method, path, request, body -> read(body, type));
    }

    <T> T ask(String method, String path, @Nullable Record request, Function<InputStream, T> reader) {
        try {
            HttpURLConnection connection = connect(method, path);
            if (request != null) {
                connection.setDoOutput(true);
                connection.setRequestProperty("Content-Type", "application/json");
                JSON.writeValue(connection.getOutputStream(), request);
            }
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new OperatorException("the agent at " + base + " " + refusal(connection));
            }
            try (InputStream body = connection.getInputStream()) {
                return decode(body, reader);
            }
        } catch (SSLException e) {
            throw new OperatorException("TLS with " + base + " failed: " + e.getMessage() + "; " + tls.advice(), e);
        } catch (IOException e) {
            String cause = e instanceof UnknownHostException ? "no such host" : FileProblem.of(e);
            throw new OperatorException(
                    "cannot reach an agent at " + base + ": " + cause
                            + "; check --agent, and that 'rdmawatch serve --fabric' runs there"
                            + (base.startsWith("https:")
                                            && !(e instanceof ConnectException || e instanceof UnknownHostException)
                                    ? " and takes this client's --agent.cert-file"
                                    : ""),
                    e);
        }
    }

    <T> T decode(InputStream body, Function<InputStream, T> reader) {
        try {
            return reader.apply(body);
        } catch (StreamConstraintsException e) {
            throw new OperatorException(
                    "the response of " + base + " is past the limits of " + MAX_MIB + " MiB and " + DEEPEST
                            + " levels; check --agent, or leave out --all",
                    e);
        } catch (JacksonException | IllegalArgumentException e) {
            throw new OperatorException(
                    "the response of " + base
                            + " is cut off or is not that of this version of rdmawatch; check --agent",
                    e);
        }
    }

    static <T> T read(InputStream body, Class<T> type) {
        return Optional.ofNullable(JSON.readValue(body, type)).orElseThrow(IllegalArgumentException::new);
    }

    private HttpURLConnection connect(String method, String path) throws IOException {
        var connection = (HttpURLConnection) URI.create(base + path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        if (authorization != null) {
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(authorization.getBytes(UTF_8)));
        }
        if (connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls.sockets());
        }
        return connection;
    }

    private static String refusal(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return "requires authentication; put the user and password in the URL as https://USER:PASSWORD@HOST:PORT, best through RDMAWATCH_AGENT";
        }
        try (InputStream body =
                Objects.requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream())) {
            String message =
                    JSON.readTree(body.readNBytes(4096)).required("message").asString();
            return message.startsWith("no such path")
                    ? "does not know this request; check the path in --agent, or upgrade that agent"
                    : "says: " + message;
        } catch (JacksonException _) {
            return "responds with HTTP status " + status + "; check --agent";
        }
    }

    private static URI parse(String url) {
        try {
            var address = new URI(url.strip());
            if (address.getHost() != null
                    && ("http".equals(address.getScheme()) || "https".equals(address.getScheme()))) {
                return address;
            }
        } catch (URISyntaxException _) {
            // Its message would hold the password.
        }
        throw new OperatorException("--agent is not a URL; write it as http://HOST:9315");
    }
}
