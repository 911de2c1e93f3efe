package io.rdmawatch.server;

/** Ends a request with an error status, and {@code {"code":STATUS,"message":"..."}} as the body. */
public final class HttpProblem extends RuntimeException {
    final int status;

    public HttpProblem(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
