package io.rdmawatch.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rdmawatch.output.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import tools.jackson.core.JsonGenerator;

/** One request and its response. A route responds once, with {@link #send}, {@link #stream} or {@link #json}. */
public final class Exchange {
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    interface Gzip {
        void compress(Body body, OutputStream out) throws IOException;
    }

    /** Requests whose work can be far larger than themselves share these turns, which bounds the heap and the CPU that they take. */
    private static final Semaphore TURNS = new Semaphore(3, true);

    private static final Duration TURN_WITHIN = Duration.ofSeconds(20);

    private final Request request;
    private final Response response;
    private boolean loggedIn;
    private boolean hasTurn;

    Exchange(Request request, Response response) {
        this.request = request;
        this.response = response;
    }

    public String method() {
        return request.getMethod();
    }

    public String path() {
        return Objects.requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    Set<String> headerNames() {
        return request.getHeaders().getFieldNamesCollection();
    }

    boolean isHttp10() {
        return request.getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_1_0;
    }

    /** The first value of a query parameter. */
    public Optional<String> query(String name) {
        return queryAll(name).stream().findFirst();
    }

    public List<String> queryAll(String name) {
        try {
            return Request.extractQueryParameters(request, UTF_8).getValuesOrEmpty(name);
        } catch (RuntimeException _) {
            throw new HttpProblem(400, "the query is not percent-encoded UTF-8");
        }
    }

    /** The host and port that the client asked for, to compare with an {@code Origin} header. */
    public String authority() {
        return Objects.requireNonNullElse(request.getHttpURI().getAuthority(), "");
    }

    public boolean isLoopback() {
        return request.getConnectionMetaData().getRemoteSocketAddress() instanceof InetSocketAddress peer
                && requireNonNull(peer.getAddress()).isLoopbackAddress();
    }

    /** Whether the caller gave a right password or a verified client certificate. */
    public boolean isLoggedIn() {
        return loggedIn;
    }

    /** Waits for a turn at heavy work, and keeps it until the response has been sent. */
    void takeTurn() throws InterruptedException {
        hasTurn = hasTurn || TURNS.tryAcquire(TURN_WITHIN.toMillis(), TimeUnit.MILLISECONDS);
        if (!hasTurn) {
            throw new HttpProblem(503, "the agent is busy with other large requests; try again");
        }
    }

    void end() {
        if (hasTurn) {
            hasTurn = false;
            TURNS.release();
        }
    }

    InputStream body() {
        return Content.Source.asInputStream(request);
    }

    public void setHeader(String name, String value) {
        response.getHeaders().put(name, value);
    }

    void addHeader(String name, String value) {
        response.getHeaders().add(name, value);
    }

    void sendNotModified() {
        response.setStatus(304);
    }

    public void send(int status, String contentType, byte[] body) throws IOException {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
        Content.Sink.write(response, true, ByteBuffer.wrap(body));
    }

    public void json(Consumer<JsonGenerator> value) throws IOException {
        json(200, value);
    }

    public void json(int status, Consumer<JsonGenerator> value) throws IOException {
        send(status, "application/json", Json.line(value));
    }

    /**
     * Sends a long body as it is made, compressed if the client asks. Each write goes straight to the socket, so writes
     * should be large. If the body fails, the connection is cut, and no client takes a part for the whole.
     */
    public void stream(String contentType, Body body) throws IOException {
        stream(contentType, FastGzip::compress, body);
    }

    void stream(String contentType, Gzip gzip, Body body) throws IOException {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
        response.getHeaders().put(HttpHeader.VARY, "Accept-Encoding");
        OutputStream socket = Content.Sink.asOutputStream(response);
        if (request.getHeaders().getQualityCSV(HttpHeader.ACCEPT_ENCODING).stream()
                .anyMatch("gzip"::equalsIgnoreCase)) {
            response.getHeaders().put(HttpHeader.CONTENT_ENCODING, "gzip");
            RenderLimiter.write(out -> gzip.compress(body, out), socket);
        } else {
            RenderLimiter.write(body, socket);
        }
        socket.close();
    }

    List<X509Certificate> clientCertificates() {
        EndPoint.SslSessionData tls =
                request.getConnectionMetaData().getConnection().getEndPoint().getSslSessionData();
        return tls == null || tls.peerCertificates() == null ? List.of() : List.of(tls.peerCertificates());
    }

    void markLoggedIn() {
        loggedIn = true;
    }

    void refuse(HttpProblem problem) throws IOException {
        response.getHeaders().remove(HttpHeader.CONTENT_ENCODING);
        json(
                problem.status,
                json -> json.writeStartObject()
                        .writeNumberProperty("code", problem.status)
                        .writeStringProperty("message", problem.getMessage())
                        .writeEndObject());
    }
}
