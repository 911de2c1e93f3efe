package io.rdmawatch.output.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.activity.HostActivity;
import io.rdmawatch.model.activity.JobReport;
import io.rdmawatch.model.activity.PortActivity;
import io.rdmawatch.model.counter.Loss;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The results of {@code top} and {@code measure}. Totals count from the first reading. */
public record ActivityJson(
        Instant time,
        boolean simulated,
        String hostname,
        Duration elapsedSeconds,
        OptionalLong bandwidthBytesPerSecond,
        Optional<Load> sent,
        Optional<Load> received) {

    record Live(@JsonUnwrapped ActivityJson host, List<LivePort> ports, List<String> problems) {}

    record Job(
            List<String> command,
            int exitCode,
            @JsonUnwrapped ActivityJson host,
            List<JobPort> ports,
            List<JobReport.Remark> remarks) {}

    record Load(
            long bytes,
            @Nullable Long bytesPerSecond,
            long meanBytesPerSecond,
            long peakBytesPerSecond,
            OptionalDouble meanShare,
            OptionalDouble peakShare) {}

    record Port(
            String device,
            int port,
            PortState state,
            OptionalLong sentBytes,
            OptionalLong receivedBytes,
            OptionalLong retransmitted,
            OptionalLong dropped,
            OptionalLong errors,
            OptionalDouble pausedSeconds,
            OptionalDouble pausingSeconds) {
        static Port of(PortActivity port) {
            return new Port(
                    port.place().device(),
                    port.place().port(),
                    port.present() ? port.port().state() : PortState.UNKNOWN,
                    port.sent().bytes(),
                    port.received().bytes(),
                    port.total(Loss.RETRANSMITTED),
                    port.total(Loss.DROPPED),
                    port.total(Loss.ERRORS),
                    port.paused().seconds(),
                    port.pausing().seconds());
        }
    }

    record LivePort(
            @JsonUnwrapped Port totals,
            OptionalLong sentBytesPerSecond,
            OptionalLong receivedBytesPerSecond,
            OptionalDouble shareOfLineRate) {}

    record JobPort(@JsonUnwrapped Port totals, OptionalDouble meanShareOfLineRate, Map<String, BigInteger> rises) {}

    public static Record live(
            HostActivity activity, List<PortActivity> ports, OptionalDouble bandwidth, boolean simulated) {
        List<LivePort> rows = ports.stream()
                .map(port -> new LivePort(
                        Port.of(port),
                        Values.whole(port.sent().bytesPerSecond()),
                        Values.whole(port.received().bytesPerSecond()),
                        share(port.share().stream())))
                .toList();
        return new Live(of(activity, bandwidth, simulated, true), rows, activity.problems());
    }

    public static Record job(JobReport report) {
        HostActivity activity = report.activity();
        List<JobPort> rows = activity.ports().stream()
                .map(port -> jobPort(port, activity.elapsed()))
                .toList();
        return new Job(
                report.command(),
                report.exitCode(),
                of(activity, report.bandwidth(), report.simulated(), false),
                rows,
                report.remarks());
    }

    private static JobPort jobPort(PortActivity port, Duration elapsed) {
        var increases = new LinkedHashMap<String, BigInteger>();
        port.increases()
                .forEach(
                        (counter, amount) -> increases.merge(counter.label(), counter.scaled(amount), BigInteger::max));
        increases.values().removeIf(BigInteger.ZERO::equals);
        return new JobPort(Port.of(port), share(port.meanShare(elapsed).stream()), increases);
    }

    private static ActivityJson of(HostActivity activity, OptionalDouble bandwidth, boolean simulated, boolean live) {
        Function<HostActivity.Load, Optional<Load>> json = load -> Optional.of(new Load(
                        load.bytes(),
                        live ? Math.round(load.now()) : null,
                        Math.round(load.mean()),
                        Math.round(load.peak()),
                        share(bandwidth.stream().map(offered -> load.mean() / offered)),
                        share(bandwidth.stream().map(offered -> load.peak() / offered))))
                .filter(_ -> activity.countsBytes());
        return new ActivityJson(
                activity.time(),
                simulated,
                activity.hostname(),
                activity.elapsed(),
                Values.whole(bandwidth),
                json.apply(activity.sent()),
                json.apply(activity.received()));
    }

    private static OptionalDouble share(DoubleStream exact) {
        return exact.map(share -> Math.round(share * 1e4) / 1e4).findFirst();
    }
}
