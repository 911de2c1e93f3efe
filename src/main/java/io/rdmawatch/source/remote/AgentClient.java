package io.rdmawatch.source.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.cable.CableQuery;
import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.model.cabling.CablingJson;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.model.links.LinksJson;
import io.rdmawatch.platform.files.CaFile;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.JsonMapping;
import io.rdmawatch.platform.files.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.json.JsonMapper;

/** Asks a running agent. A password in its URL is sent as basic auth and never shown. */
public final class AgentClient {
    private static final int DEFAULT_PORT = 9315;
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final long MAX_MIB = 512;
    private static final int DEEPEST = 32;

    private static final JsonMapper JSON = JsonMapping.mapper(MAX_MIB, DEEPEST);

    public record Links(LinkReport report, boolean simulated) {}

    public record Cabling(CablingReport report, boolean simulated) {}

    private final String base;
    private final @Nullable String authorization;
    private final @Nullable Path caFile;

    /** {@code url} may be just a host. {@code caFile} holds the certificates to trust, in place of the system's. */
    public AgentClient(String url, @Nullable Path caFile) {
        boolean bare = !url.contains("://");
        URI address = parse(bare ? "http://" + url : url);
        String port = address.getPort() >= 0 ? ":" + address.getPort() : bare ? ":" + DEFAULT_PORT : "";
        this.base = address.getScheme() + "://" + address.getHost() + port
                + Objects.requireNonNullElse(address.getRawPath(), "").replaceFirst("/(metrics)?$", "");
        this.authorization = address.getUserInfo();
        this.caFile = caFile;
    }

    /** With {@code all}, also the links that have no finding. */
    public Links links(boolean all) {
        return ask("GET", "/api/v1/links?limit=1000000&all=" + all, AgentClient::readLinks);
    }

    public CablesJson cables(CableQuery query) {
        var path = new StringBuilder("/api/v1/cables?limit=1000000");
        Map.of(
                        "hosts",
                        Hostlist.format(query.hosts()),
                        "switch",
                        query.device(),
                        "part",
                        query.part(),
                        "serial",
                        query.serial(),
                        "cable",
                        query.cable())
                .forEach((name, value) ->
                        path.append(value.isEmpty() ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8)));
        return ask("GET", path.toString(), AgentClient::readCables);
    }

    static CablesJson readCables(InputStream body) {
        return read(body, CablesJson.class);
    }

    /** What the agent makes of the cabling, by its own plan. */
    public Cabling cabling() {
        return ask("GET", "/api/v1/cabling?limit=1000000", AgentClient::readCabling);
    }

    static Cabling readCabling(InputStream body) {
        CablingJson json = read(body, CablingJson.class);
        return new Cabling(json.toReport(), json.simulated());
    }

    /** The agent's latest sweep, which the reader gets as a snapshot file. */
    public SavedSnapshot snapshot(Function<InputStream, SavedSnapshot> reader) {
        return ask("GET", "/api/v1/cabling/snapshot", reader);
    }

    /** Gives the number of links that the agent forgot. */
    public int forget(LinkSelector selector) {
        return ask(
                "POST",
                "/api/v1/links/forget?link=" + URLEncoder.encode(selector.text(), UTF_8),
                body -> read(body, LinksJson.Forgotten.class).forgotten());
    }

    private <T> T ask(String method, String path, Function<InputStream, T> reader) {
        try {
            HttpURLConnection connection = connect(method, path);
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new OperatorException("the agent at " + base + " " + refusal(connection));
            }
            try (InputStream body = connection.getInputStream()) {
                return decode(body, reader);
            }

        } catch (SSLException e) {
            throw new OperatorException(
                    "TLS with " + base + " failed: " + e.getMessage()
                            + "; name its certificate authority with --agent.ca-file",
                    e);
        } catch (IOException e) {
            String cause = e instanceof UnknownHostException ? "no such host" : FileProblem.of(e);
            throw new OperatorException(
                    "cannot reach an agent at " + base + ": " + cause
                            + "; check --agent, and that 'rdmawatch serve --fabric' runs there",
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

    static Links readLinks(InputStream body) {
        LinksJson json = read(body, LinksJson.class);
        return new Links(json.toReport(), json.simulated());
    }

    private static <T> T read(InputStream body, Class<T> type) {
        return Optional.ofNullable(JSON.readValue(body, type)).orElseThrow(IllegalArgumentException::new);
    }

    private HttpURLConnection connect(String method, String path) throws IOException {
        var connection = (HttpURLConnection) URI.create(base + path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        if (authorization != null) {
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(authorization.getBytes(UTF_8)));
        }
        if (caFile != null && connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(trusting(caFile));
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
            return "says: "
                    + JSON.readTree(body.readNBytes(4096)).required("message").asString();
        } catch (JacksonException _) {
            return "responds with HTTP status " + status + "; check --agent";
        }
    }

    private static SSLSocketFactory trusting(Path caFile) {
        try {
            return CaFile.trusting(TextFile.read(caFile, CaFile.MAX_BYTES));
        } catch (IOException e) {
            throw new OperatorException("cannot read --agent.ca-file " + caFile + ": " + FileProblem.of(e), e);
        } catch (GeneralSecurityException e) {
            throw new OperatorException("--agent.ca-file " + caFile + " holds no certificate in PEM form", e);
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
