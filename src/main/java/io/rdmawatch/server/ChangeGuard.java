package io.rdmawatch.server;

import java.util.Set;
import java.util.regex.Pattern;

/** Decides who may make a request that changes something. */
public final class ChangeGuard {
    private static final Pattern LOOPBACK_NAME =
            Pattern.compile("(localhost|0\\.0\\.0\\.0|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    private static final Pattern OF_A_PROXY = Pattern.compile(
            "via|forwarded|x-(forwarded|original|envoy|real)-.*|.*-(client|connecting)-ip", Pattern.CASE_INSENSITIVE);

    private ChangeGuard() {}

    /** Throws a 403 unless the caller is logged in or on this machine, and is no page of another site. */
    public static void check(Exchange exchange) {
        boolean local = exchange.isLoopback() && !isProxied(exchange);
        if (!local && !exchange.isLoggedIn()) {
            throw new HttpProblem(
                    403,
                    "this needs authentication (--web.config.file) or a request from this machine's loopback to localhost, with no proxy between");
        }
        if (isFromAnotherSite(exchange)) {
            throw new HttpProblem(403, "a page of another origin may not make this request");
        }
    }

    /**
     * A reverse proxy on this machine makes every caller look local. nginx adds no header by default, but speaks HTTP/1.0.
     * Any other name than loopback's is a proxy's, or that of a site which was made to resolve to loopback.
     */
    private static boolean isProxied(Exchange exchange) {
        return exchange.isHttp10()
                || !LOOPBACK_NAME.matcher(exchange.authority()).matches()
                || exchange.headerNames().stream().anyMatch(OF_A_PROXY.asMatchPredicate());
    }

    private static boolean isFromAnotherSite(Exchange exchange) {
        if (!Set.of("same-origin", "none")
                .contains(exchange.header("Sec-Fetch-Site").orElse("none"))) {
            return true;
        }
        return exchange.header("Origin")
                .filter(origin -> !origin.replaceFirst("^https?://", "").equalsIgnoreCase(exchange.authority()))
                .isPresent();
    }
}
