package io.rdmawatch.server;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.server.security.WebConfigFile;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Jetty, set up to cost little while idle and to hold against a crowd. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
    private static final int MAX_THREADS = 1024;
    private static final int MIN_THREADS = 3;
    private static final int IDLE_THREAD_MILLIS = 30_000;

    private final Server jetty = new Server(threads());
    private final List<String> urls = new ArrayList<>();

    private WebServer() {}

    /** Takes the sockets over, and serves on them until it is closed. */
    public static WebServer start(List<ServerSocketChannel> sockets, Routes routes, WebConfigFile config)
            throws IOException {
        return start(sockets, routes, config, ConnectionGuard.Limits.DEFAULT);
    }

    static WebServer start(
            List<ServerSocketChannel> sockets, Routes routes, WebConfigFile config, ConnectionGuard.Limits limits)
            throws IOException {
        var server = new WebServer();
        var guard = new ConnectionGuard(limits, server.jetty.getScheduler());
        for (ServerSocketChannel socket : sockets) {
            var connector = new ServerConnector(server.jetty, 0, 1, Protocols.of(config));
            connector.setIdleTimeout(limits.idleTimeout().toMillis());
            connector.addEventListener(guard);
            connector.open(socket);
            server.jetty.addConnector(connector);
            server.urls.add((config.atStart().tls() == null ? "http://" : "https://") + addressOf(socket));
        }
        server.jetty.setHandler(new Dispatcher(new AuthFilter(config, routes::respond), guard));
        try {
            server.jetty.start();
        } catch (Exception e) {
            server.close();
            throw new IOException("the web server did not start: " + e, e);
        }
        return server;
    }

    /** Where a browser on this machine finds each listener. */
    public List<String> urls() {
        return List.copyOf(urls);
    }

    @Override
    public void close() {
        try {
            jetty.stop();
        } catch (Exception e) {
            LOG.debug("the web server did not stop cleanly", e);
        }
    }

    private static QueuedThreadPool threads() {
        // Jetty would otherwise start a JMX server, only to learn the size of a reference.
        System.setProperty("org.eclipse.jetty.util.referencesPerCacheLine", "16");
        var threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS, IDLE_THREAD_MILLIS);
        threads.setName("web");
        threads.setDaemon(true);
        threads.setReservedThreads(0);
        threads.setMaxEvictCount(MAX_THREADS);
        threads.setStopTimeout(0);
        return threads;
    }

    private static ListenAddress addressOf(ServerSocketChannel socket) throws IOException {
        var bound = (InetSocketAddress) requireNonNull(socket.getLocalAddress());
        return new ListenAddress(
                requireNonNull(bound.getAddress()).isAnyLocalAddress() ? "0.0.0.0" : bound.getHostString(),
                bound.getPort());
    }
}
