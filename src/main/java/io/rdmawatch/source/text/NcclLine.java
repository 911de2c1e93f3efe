package io.rdmawatch.source.text;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.explain.LoggedAddress;
import io.rdmawatch.model.explain.LoggedError;
import io.rdmawatch.model.explain.LoggedError.Kind;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.platform.files.TextFile;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one line of NCCL's, of its EFA plug-in's or of PyTorch's watchdog. Each field is found by itself, since their order and spelling vary by version. */
final class NcclLine {
    private static final Pattern AFTER_HOST = Pattern.compile(":\\d{1,10}:\\d{1,10} \\[-?\\d{1,4}\\]");
    private static final Pattern LAUNCHERS_HOST = Pattern.compile("([a-z][a-z0-9.-]{0,62}\\d[a-z0-9.-]{0,190}): ");
    private static final Pattern OWN_ADDRESS =
            Pattern.compile("(?:OOB|Bootstrap ?: Using) (?:\\[\\d+\\])?[^ :]{1,20}:([\\w.:%-]{2,80})<");
    private static final Pattern STATUS =
            Pattern.compile("Got completion.{0,300}? with (?:error |status=(?:\\w{1,40}\\()?)(\\d{1,3})");
    private static final Pattern PEER = Pattern.compile("from peer ([\\w.:%-]{1,255})");
    private static final Pattern ADAPTER =
            Pattern.compile("\\bhca (\\w[\\w.-]{0,63})|(?:on dev |NET/\\w{2,3} ?: )(\\w[\\w.-]{0,63}):\\d{1,3}\\b");
    private static final Pattern LOCAL_GID =
            Pattern.compile("(?:localGid|local GID(?! index)|My EFA addr: fi_addr_efa://\\[) ?([\\p{XDigit}.:]{2,45})");
    private static final Pattern PEER_GID =
            Pattern.compile("(?:remoteGids?|remote GID|Peer EFA addr: fi_addr_efa://\\[) ?([\\p{XDigit}.:]{2,45})");
    private static final Pattern PEER_INSTANCE = Pattern.compile("Peer host id: (i-\\p{XDigit}{8,17})");
    private static final Pattern PORT_FAILED =
            Pattern.compile("async (?:error |fatal )?event ?: (port error|local catastrophic error)");
    private static final Pattern EFA_ERROR =
            Pattern.compile("completed with error.{0,200}?Error: (?:(-?\\d{1,6}) \\()?([^.(]{0,80})");
    private static final Pattern WATCHDOG =
            Pattern.compile("Watchdog caught collective operation timeout.{0,400}?Timeout\\(ms\\)=(\\d{1,9})");
    private static final int RETRIES_EXCEEDED = 12;
    private static final int FLUSHED = 5;

    private final String line;

    NcclLine(String line) {
        this.line = TextFile.withoutColours(line);
    }

    /** A quick test, which passes every line that this class can read. */
    static boolean mayBeOne(String line) {
        return line.contains("NCCL")
                || line.contains("NET/")
                || line.contains("EFA addr")
                || line.contains("Watchdog caught");
    }

    /** From NCCL's own {@code HOST:PID:TID [GPU]}, wherever a launcher has put it; else empty. */
    String host() {
        Matcher after = AFTER_HOST.matcher(line);
        if (!after.find()) {
            return "";
        }
        int start = after.start();
        while (start > 0 && isOfAName(line.charAt(start - 1))) {
            start--;
        }
        return after.start() - start > Hostlist.MAX_NAME_LENGTH ? "" : line.substring(start, after.start());
    }

    /** The address that other hosts' lines call their peer. */
    Optional<String> ownAddress() {
        return line.contains("Using")
                ? Optional.of(first(OWN_ADDRESS))
                        .filter(found -> !found.isEmpty())
                        .map(LoggedAddress::plain)
                : Optional.empty();
    }

    /** How long PyTorch waited before it said so. */
    Duration timeout() {
        String millis = first(WATCHDOG);
        return millis.isEmpty() ? Duration.ZERO : Duration.ofMillis(Long.parseLong(millis));
    }

    Optional<LoggedError> error() {
        if (line.contains("NCCL INFO") && !line.contains("async")) {
            return Optional.empty();
        }
        String status = first(STATUS);
        if (!status.isEmpty()) {
            int code = Integer.parseInt(status);
            return error(
                    code == RETRIES_EXCEEDED
                            ? Kind.NO_RESPONSE
                            : code == FLUSHED ? Kind.CONSEQUENCE : Kind.NOT_THE_NETWORK,
                    "status " + code
                            + (code == RETRIES_EXCEEDED ? " (retries exceeded)" : code == FLUSHED ? " (flushed)" : ""));
        }
        if (!first(PORT_FAILED).isEmpty()) {
            return error(Kind.PORT_FAILED, first(PORT_FAILED));
        }
        if (line.contains("async fatal event")) {
            return error(Kind.CONSEQUENCE, "a fatal event");
        }
        if (line.contains("ibv_modify_qp failed")) {
            return error(Kind.NO_RESPONSE, "a connection that could not be set up (ibv_modify_qp)");
        }
        if (!timeout().isZero()) {
            return error(Kind.TIMEOUT, "a collective that timed out");
        }
        Matcher efa = EFA_ERROR.matcher(line);
        if (efa.find()) {
            return efaError(
                    Objects.requireNonNullElse(efa.group(1), ""),
                    requireNonNull(efa.group(2)).replace(")", "").strip());
        }
        return line.contains("Peer EFA addr") ? efaError("", "") : Optional.empty();
    }

    /** libfabric's codes: 1 is flushed; with 8, 9, 10 and 4126 the peer's device answered, and its process did not. */
    private Optional<LoggedError> efaError(String code, String words) {
        Kind kind = code.equals("1")
                ? Kind.CONSEQUENCE
                : Set.of("8", "9", "10", "4126").contains(code) || line.contains("Unresponsive receiver (reachable")
                        ? Kind.NOT_THE_NETWORK
                        : Kind.NO_RESPONSE;
        return error(kind, ("EFA error " + code).strip() + (words.isEmpty() ? "" : " (" + SafeText.of(words) + ")"));
    }

    private Optional<LoggedError> error(Kind kind, String detail) {
        Matcher launchers = LAUNCHERS_HOST.matcher(line);
        String host = host().isEmpty() && launchers.lookingAt() ? requireNonNull(launchers.group(1)) : host();
        String adapter = first(ADAPTER);
        String peer = first(PEER);
        return Optional.of(new LoggedError(
                kind,
                host,
                adapter.isEmpty() ? LoggedAddress.plain(first(LOCAL_GID)) : adapter,
                peer.isEmpty() ? first(PEER_INSTANCE) : LoggedAddress.plain(peer),
                LoggedAddress.plain(first(PEER_GID)),
                detail));
    }

    /** The first group that took part in the first match; else empty. */
    private String first(Pattern pattern) {
        Matcher match = pattern.matcher(line);
        return !match.find() ? "" : requireNonNull(match.group(match.group(1) == null ? 2 : 1));
    }

    private static boolean isOfAName(char c) {
        return c < 128 && (Character.isLetterOrDigit(c) || c == '-' || c == '.' || c == '_');
    }
}
