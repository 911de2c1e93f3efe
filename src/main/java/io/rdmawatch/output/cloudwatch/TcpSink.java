package io.rdmawatch.output.cloudwatch;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.FileProblem;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The CloudWatch agent's TCP listener, which acknowledges nothing. */
final class TcpSink extends Sink {
    private static final int CONNECT_MILLIS = 5000;
    private static final long WRITE_SECONDS = 30;

    private final URI address;
    private @Nullable Socket socket;

    TcpSink(URI address) {
        this.address = address;
    }

    @Override
    Outcome send(List<LogEvent> batch) {
        // A write has no timeout of its own.
        var written = new CompletableFuture<Boolean>();
        try {
            Socket open = connected();
            var _ = written.orTimeout(WRITE_SECONDS, TimeUnit.SECONDS).exceptionally(_ -> close(open));
            OutputStream out = open.getOutputStream();
            for (LogEvent event : batch) {
                out.write(event.line);
            }
            return DELIVERED;
        } catch (IOException e) {
            close();
            return agentFailed(address, written.isDone() ? "it has stopped reading" : FileProblem.of(e));
        } finally {
            written.complete(true);
        }
    }

    @Override
    public String probe() {
        try {
            connected();
            return "something listens at " + address;
        } catch (IOException e) {
            throw new OperatorException(agentFailed(address, FileProblem.of(e)).problem(), e);
        } finally {
            close();
        }
    }

    private Socket connected() throws IOException {
        if (socket == null || hasEnded(socket)) {
            close();
            socket = new Socket(Proxy.NO_PROXY);
            socket.connect(new InetSocketAddress(requireNonNull(address.getHost()), address.getPort()), CONNECT_MILLIS);
            socket.setSoTimeout(1);
        }
        return socket;
    }

    /** The first write to an agent that has gone would succeed, and be lost. */
    private static boolean hasEnded(Socket socket) {
        try {
            return socket.getInputStream().read() < 0;
        } catch (IOException e) {
            return !(e instanceof SocketTimeoutException);
        }
    }

    @Override
    void close() {
        if (socket != null) {
            close(socket);
        }
        socket = null;
    }

    private static boolean close(Socket socket) {
        try {
            socket.close();
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
