package io.rdmawatch.source.text;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.LoggedError;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.Hostlist;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Streams a job's output, of any size, for the lines about its network. */
public final class JobLogReader {
    /** A longer line is read up to here. Progress bars make such lines, and errors do not. */
    private static final int MAX_LINE = 16_384;

    private static final int MAX_ERRORS = 20_000;

    /** How far an error without a time looks, each way, for a line with one. */
    private static final int NEARBY_LINES = 200;

    /** Ranks notice one fault within this time of each other. Later errors are of a restarted job, or a consequence. */
    private static final Duration ONE_FAILURE = Duration.ofMinutes(2);

    private final LogTime times;
    private final Span wanted;
    private final Set<String> hosts = new LinkedHashSet<>();
    private final Map<String, String> hostsByAddress = new HashMap<>();
    private final Map<LoggedError, Optional<Instant>> errors = new LinkedHashMap<>();
    private final Deque<String> recent = new ArrayDeque<>();
    private Optional<Instant> before = Optional.empty();
    private Optional<Instant> after = Optional.empty();
    private Duration timeout = Duration.ZERO;
    private int linesToSearch;
    private boolean known;

    private JobLogReader(LogTime times, Span wanted) {
        this.times = times;
        this.wanted = wanted;
    }

    /**
     * Errors with a time outside {@code wanted} are passed over.
     *
     * @throws OperatorException if no line is one that it knows
     */
    public static JobLog read(Reader text, String name, Span wanted, ZoneId zone, Instant now) throws IOException {
        var reader = new JobLogReader(new LogTime(zone, now), wanted);
        var line = new StringBuilder();
        var block = new char[1 << 16];
        for (int length = text.read(block); length >= 0; length = text.read(block)) {
            int start = 0;
            for (int at = 0; at <= length; at++) {
                if (at == length || block[at] == '\n' || block[at] == '\r') {
                    line.append(block, start, Math.min(at - start, MAX_LINE - line.length()));
                    start = at + 1;
                    if (at < length && !line.isEmpty()) {
                        reader.take(line.toString());
                        line.setLength(0);
                    }
                }
            }
        }
        reader.take(line.toString());
        if (!reader.known) {
            throw new OperatorException(
                    name
                            + " has no line that rdmawatch knows. It looks for NCCL's, such as 'HOST:PID:TID [GPU] ... NCCL WARN NET/IB: Got"
                            + " completion from peer ...' and 'Got async event : port error', and for libfabric's EFA errors",
                    "run the job with NCCL_DEBUG=WARN or INFO, or give --job, or --hosts with --since");
        }
        return reader.result();
    }

    private void take(String text) {
        if (NcclLine.mayBeOne(text)) {
            take(new NcclLine(text), text);
        }
        if (linesToSearch > 0) {
            after = times.in(text);
            linesToSearch = after.isPresent() ? 0 : linesToSearch - 1;
        }
        if (errors.isEmpty()) {
            recent.addFirst(text);
            if (recent.size() > NEARBY_LINES) {
                recent.removeLast();
            }
        }
    }

    private void take(NcclLine line, String text) {
        String host = line.host();
        if (!host.isEmpty() && hosts.size() < Hostlist.MAX_HOSTS) {
            known = true;
            hosts.add(host);
            line.ownAddress()
                    .filter(_ -> hostsByAddress.size() < Hostlist.MAX_HOSTS)
                    .ifPresent(address -> hostsByAddress.put(address, host));
        }
        line.error().ifPresent(error -> {
            known = true;
            Optional<Instant> time = times.in(text);
            if (errors.size() >= MAX_ERRORS
                    || time.filter(at -> !wanted.overlaps(new Span(at, at))).isPresent()) {
                return;
            }
            if (errors.isEmpty()) {
                before = recent.stream()
                        .flatMap(earlier -> times.in(earlier).stream())
                        .findFirst();
                linesToSearch = NEARBY_LINES;
                timeout = line.timeout();
            }
            errors.merge(error, time, (first, next) -> first.or(() -> next));
        });
    }

    private JobLog result() {
        // PyTorch stamps a timeout that follows NCCL's unstamped line by minutes, so the first error decides whether
        // times count.
        boolean stamped =
                errors.values().stream().findFirst().flatMap(time -> time).isPresent();
        List<Instant> all =
                errors.values().stream().flatMap(Optional::stream).sorted().toList();
        Optional<Instant> first = stamped ? Optional.of(all.getFirst()) : Optional.empty();
        Predicate<Instant> ofFirst =
                time -> first.isEmpty() || !time.isAfter(first.get().plus(ONE_FAILURE));
        List<LoggedError> kept = errors.entrySet().stream()
                .filter(each -> each.getValue().map(ofFirst::test).orElse(true))
                .map(Map.Entry::getKey)
                .toList();
        Stream<String> named = Stream.concat(
                hosts.stream(), kept.stream().map(LoggedError::host).filter(host -> !host.isEmpty()));
        return new JobLog(
                named.distinct().toList(),
                hostsByAddress,
                kept,
                first.or(() -> before),
                first.or(() -> after),
                timeout,
                (long) errors.size() - kept.size());
    }
}
