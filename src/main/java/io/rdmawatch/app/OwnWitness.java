package io.rdmawatch.app;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.explain.Witness;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.history.Watcher;
import io.rdmawatch.model.host.Gid;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.PortRates;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.report.explain.FabricEvidence;
import io.rdmawatch.store.History;
import io.rdmawatch.store.JobTable;
import io.rdmawatch.store.RecordStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What this host's state directory says of the past.
 *
 * @param lag how old the latest poll of a running agent may be; zero without one
 */
record OwnWitness(
        Supplier<Observation> latest,
        Watcher node,
        Supplier<List<PortRates>> rates,
        Optional<Sweeper> sweeper,
        JobTable jobs,
        Duration lag,
        InstantSource clock)
        implements Witness {
    private static final int MAX_JOBS = 1000;

    /** {@code known} gives the cables that it knows now. */
    record Sweeper(Shard shard, Watcher watcher, RecordStore records, Supplier<List<Cable>> known) {}

    @Override
    public Evidence evidence(Inquiry inquiry) {
        Instant now = clock.instant();
        Observation seen = latest.get();
        boolean current = inquiry.until().isEmpty();
        try {
            HistoryReport ofNode = node.report(inquiry.since(), inquiry.until(), now, lag);
            HistoryReport deciding = ofNode;
            Optional<Evidence.OfFabric> fabric = Optional.empty();
            if (sweeper.isPresent()) {
                deciding = sweeper.get().watcher().report(inquiry.since(), inquiry.until(), now, lag);
                fabric = Optional.of(FabricEvidence.of(
                        inquiry,
                        sweeper.get().shard(),
                        deciding,
                        sweeper.get().known().get(),
                        sweeper.get().records().removedSince(inquiry.since()),
                        seen.part(LinkReport.class)
                                .filter(report -> current && !report.stale())
                                .map(LinkReport::links)
                                .orElse(List.of())));
            }
            return new Evidence(
                    seen.simulated(),
                    deciding.latestPollAfter(now.minus(lag)).isPresent(),
                    seen.part(HostSnapshot.class).map(host -> ofNode(host, seen, ofNode, current)),
                    fabric,
                    List.of());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public List<Job> runsOf(String id) {
        try {
            return jobs.named(id);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public List<Job> jobsOn(String host, Span window) {
        try {
            return jobs.during(window, host, MAX_JOBS);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private Evidence.OfNode ofNode(HostSnapshot host, Observation seen, HistoryReport history, boolean current) {
        String name = host.machine().hostname();
        List<Evidence.Port> ports = host.devices().stream()
                .flatMap(device -> device.ports().stream()
                        .map(port -> new Evidence.Port(
                                device.idOf(port),
                                port.address().guid(),
                                port.gids().stream().map(Gid::gid).distinct().toList())))
                .toList();
        List<Evidence.Rate> traffic = rates.get().reversed().stream()
                .limit(current ? 1 : 0)
                .flatMap(point -> point.ports().stream()
                        .map(port -> new Evidence.Rate(name, port, point.of(port, PortRates.Measure.SENT_BYTES))))
                .filter(rate -> !Double.isNaN(rate.bytesPerSecond()))
                .toList();
        // A node without an RDMA port has watched nothing.
        return new Evidence.OfNode(
                name,
                seen.part(Ec2Instance.class).map(Ec2Instance::id).orElse(""),
                ports,
                ports.isEmpty()
                        ? new HistoryReport(history.window(), List.of(history.window()), history.troubles())
                        : history,
                traffic);
    }

    private static OperatorException unreadable(IOException failure) {
        return new OperatorException(
                "cannot read " + History.NAME + ": " + FileProblem.of(failure), "check --state.dir", failure);
    }
}
