package io.rdmawatch.server;

import java.io.IOException;

/** Responds to one request. It has a thread to itself and may block. A refusal is a thrown {@link HttpProblem}. */
public interface RouteHandler {
    void respond(Exchange exchange) throws IOException, InterruptedException;
}
