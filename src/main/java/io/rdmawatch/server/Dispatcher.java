package io.rdmawatch.server;

import java.io.IOException;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each request from Jetty to its route, and turns whatever the route throws into a response. */
final class Dispatcher extends Handler.Abstract {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    private final RouteHandler route;
    private final ConnectionGuard guard;

    Dispatcher(RouteHandler route, ConnectionGuard guard) {
        this.route = route;
        this.guard = guard;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        Connection connection = request.getConnectionMetaData().getConnection();
        guard.requestBegan(connection);
        // A request that waits for a sweep is not idle. A write that the client does not take still times out.
        request.addIdleTimeoutListener(_ -> false);
        try {
            respond(new Exchange(request, response), response);
            callback.succeeded();
        } catch (IOException | InterruptedException e) {
            // The client has gone or the agent is stopping; Jetty keeps quiet about this type.
            callback.failed(new EofException(e));
        } finally {
            guard.requestEnded(connection);
        }
        return true;
    }

    private void respond(Exchange exchange, Response response) throws IOException, InterruptedException {
        try {
            route.respond(exchange);
        } catch (HttpProblem problem) {
            exchange.refuse(problem);
        } catch (RuntimeException e) {
            // Jetty parses a header only when it is asked for.
            if (e instanceof HttpException bad && HttpStatus.isClientError(bad.getCode()) && !response.isCommitted()) {
                exchange.refuse(new HttpProblem(bad.getCode(), "the request is malformed: " + bad.getReason()));
                return;
            }
            LOG.error("cannot respond to {}", exchange.path(), e);
            if (response.isCommitted()) {
                throw new IOException(e);
            }
            exchange.refuse(new HttpProblem(500, "the agent could not respond; its log says why"));
        }
    }
}
