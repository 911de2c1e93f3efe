package io.rdmawatch.app;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.CableTracker;
import io.rdmawatch.agent.FabricTarget;
import io.rdmawatch.agent.JobTracker;
import io.rdmawatch.agent.LinkStateStore;
import io.rdmawatch.agent.Monitor;
import io.rdmawatch.agent.NodeMonitor;
import io.rdmawatch.agent.NodeStateStore;
import io.rdmawatch.agent.Observer;
import io.rdmawatch.agent.RateHistory;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.agent.SourceSpec;
import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.agent.SweepObserver;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.history.Watcher;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.owner.Owners;
import io.rdmawatch.output.cloudwatch.CloudWatchMetrics;
import io.rdmawatch.output.cloudwatch.CloudWatchOutput;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.output.prometheus.HealthMetrics;
import io.rdmawatch.output.prometheus.LinkMetrics;
import io.rdmawatch.output.prometheus.Profile;
import io.rdmawatch.output.prometheus.SilenceMetrics;
import io.rdmawatch.server.CableRoutes;
import io.rdmawatch.server.EventRoutes;
import io.rdmawatch.server.ExplainRoutes;
import io.rdmawatch.server.FabricRoutes;
import io.rdmawatch.server.GpudRoutes;
import io.rdmawatch.server.HistoryRoutes;
import io.rdmawatch.server.HostRoutes;
import io.rdmawatch.server.LinkRoutes;
import io.rdmawatch.server.Routes;
import io.rdmawatch.server.SilenceRoutes;
import io.rdmawatch.server.WebUiRoutes;
import io.rdmawatch.source.host.HostSource;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.JobTable;
import io.rdmawatch.store.ModuleFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Adds the tasks, metrics and routes of {@code serve} to its sources. */
public final class AgentWiring {
    private static final Duration PRUNE_INTERVAL = Duration.ofDays(1);

    public record Settings(
            SourceSettings sources,
            HealthRules rules,
            StateDirectory.Settings state,
            Duration pollInterval,
            Optional<CloudWatchSettings> cloudWatch,
            CablingSettings cabling,
            Optional<JobSettings> jobs,
            Profile profile) {}

    public final Exposition metrics;
    public final Routes routes = new Routes();
    private final Settings settings;
    private final Sources sources;
    private final Agent agent;
    private final SharedReading<HostSnapshot> host;
    private final StateDirectory state;

    public AgentWiring(Cluster cluster, Sources sources, Settings settings, Map<String, String> environment)
            throws IOException, InterruptedException {
        this.settings = settings;
        this.sources = sources;
        this.metrics = MetricSections.ofEverySource(settings.profile());
        this.agent = sources.agent();
        this.host = agent.readingOf(HostSnapshot.class).orElseThrow();
        this.state = StateDirectory.open(settings.state(), cluster.simulated(), environment);
        agent.closeAtEnd(state);
        state.takeFaultFreeBaseline(cluster, settings.sources().host().orElseThrow(), settings.rules());
        agent.every("history", PRUNE_INTERVAL, state.history()::prune);
        NodeStateStore nodeStore = state.nodeStore(settings.rules(), settings.pollInterval());
        var hour = new RateHistory(settings.pollInterval());
        NodeMonitor node = addNode(nodeStore, hour);
        Optional<FabricSettings> fabric = settings.sources().fabric();
        Optional<LinkStateStore> linkStore = fabric.map(each -> new LinkStateStore(
                new CableFile(state.folder(), each.deviceKey()),
                state.history(),
                each.scope().shard()));
        Optional<Monitor<FabricState, LinkReport>> sweeper =
                linkStore.map(store -> addLinks(fabric.orElseThrow(), store, nodeStore));
        var links = new LinkRoutes(sweeper.orElse(null), agent::readings, cluster.simulated());
        agent.publishJudgement(() -> Optional.of(nodeStore.silences()));
        metrics.add(SilenceMetrics::write);
        new SilenceRoutes(state.silences(
                        () -> host.latest()
                                .orElseThrow(() -> new OperatorException(
                                        "this host has not been read yet", "try again in a moment")),
                        () -> linkStore.map(LinkStateStore::knownCables),
                        () -> {
                            node.monitor().poll();
                            if (sweeper.isPresent()) {
                                sweeper.get().poll();
                            }
                        }))
                .addTo(routes);
        links.addTo(routes);
        new FabricRoutes(agent, links).addTo(routes);
        new CableRoutes(agent).addTo(routes);
        CablingWatch.addTo(agent, settings.cabling(), settings.pollInterval(), metrics, routes);
        settings.cloudWatch().ifPresent(this::addCloudWatch);
        addWebUi(hour);
        addHistory(
                cluster,
                nodeStore,
                hour,
                linkStore.map(store -> new OwnWitness.Sweeper(
                        fabric.orElseThrow().scope().shard(), store.records(), store.records(), store::knownCables)));
    }

    private void addHistory(Cluster cluster, Watcher node, RateHistory hour, Optional<OwnWitness.Sweeper> sweeper) {
        var table = new JobTable(state.history());
        settings.jobs().ifPresent(jobs -> {
            Supplier<List<String>> hosts = () -> sweeper.orElseThrow().known().get().stream()
                    .map(cable -> cable.a().host())
                    .filter(Naming::isHost)
                    .distinct()
                    .sorted()
                    .toList();
            agent.add(SourceSpec.of(
                            RunningJobs.SOURCE,
                            RunningJobs.class,
                            new JobTracker(cluster.jobs(jobs.scheduler(), hosts), table))
                    .readEvery(jobs.interval())
                    .awaitedFor(Duration.ZERO));
        });
        Duration lag = Monitor.staleAfter(settings.pollInterval());
        new HistoryRoutes("/api/v1/host", () -> node, lag, cluster.simulated()).addTo(routes);
        new HistoryRoutes(
                        "/api/v1/links",
                        () -> sweeper.orElseThrow(LinkRoutes::noFabric).watcher(),
                        lag,
                        cluster.simulated())
                .addTo(routes);
        var witness = new OwnWitness(agent::latest, node, hour::points, sweeper, table, lag, InstantSource.system());
        new ExplainRoutes(witness, request -> ExplainWiring.answer(witness, request), agent::readings).addTo(routes);
    }

    private NodeMonitor addNode(NodeStateStore store, RateHistory hour) {
        Observer polls = sources.hostPolls();
        // Only a poll reads the interfaces, so a scrape's reading would give their counters the wrong times.
        Observer plotted = () -> {
            Observation seen = polls.observe();
            seen.part(HostSnapshot.class).ifPresent(hour::add);
            return seen;
        };
        NodeMonitor node = NodeMonitor.of(
                settings.rules(), plotted, store, settings.pollInterval(), SteadyClock.SYSTEM, this::namingPods);
        agent.closeAtEnd(node.monitor());
        agent.every("health", settings.pollInterval(), node.monitor()::poll);
        agent.publishJudgement(() -> Optional.of(node.latest()));
        metrics.add(Verdict.class, HealthMetrics::write);
        metrics.add(HostSnapshot.class, HealthMetrics::writeGpudGauge);
        new GpudRoutes(agent, node, state.history()::find).addTo(routes);
        return node;
    }

    private Verdict namingPods(Verdict verdict) {
        Observation now = agent.readings();
        return now.part(HostSnapshot.class)
                .map(ports -> Owners.in(now).naming(verdict, ports))
                .orElse(verdict);
    }

    private Monitor<FabricState, LinkReport> addLinks(
            FabricSettings fabric, LinkStateStore store, NodeStateStore nodeStore) {
        var target = new FabricTarget(
                settings.rules(),
                nodeStore.withSilences(withCables(
                        new SweepObserver(agent, settings.pollInterval(), HostSource.bootIdIn(Path.of("/proc"))),
                        fabric)));
        var monitor = new Monitor<>(target, store, Optional.empty(), settings.pollInterval(), SteadyClock.SYSTEM);
        agent.every("links", settings.pollInterval(), monitor::poll);
        agent.publishJudgement(monitor::latest);
        metrics.add(LinkReport.class, LinkMetrics::write);
        return monitor;
    }

    private Observer withCables(Observer sweeps, FabricSettings fabric) {
        RegisterSettings registers = settings.sources().registers();
        if (registers.cableInterval().isEmpty()) {
            return sweeps;
        }
        var tracker = new CableTracker(
                new ModuleFile(
                        state.folder(), fabric.deviceKey(), fabric.scope().shard()),
                registers.cablesMayDrain());
        agent.publishJudgement(() -> Optional.of(tracker.history()));
        return () -> tracker.addTo(sweeps.observe(), agent.latest().part(LinkReport.class));
    }

    /** A task with readings of its own. */
    private void addCloudWatch(CloudWatchSettings cloudWatch) {
        var output =
                new CloudWatchOutput(cloudWatch.records(), cloudWatch.sink().get(), cloudWatch.queueBytes());
        agent.closeAtEnd(output);
        metrics.add((_, out) -> CloudWatchMetrics.write(output.delivery(), output.billedMetrics(), out));
        agent.every("cloudwatch", cloudWatch.interval(), () -> {
            HostSnapshot reading = host.read(Duration.ZERO);
            Instant steadyTime = SteadyClock.SYSTEM.instant().minus(Duration.between(reading.takenAt(), Instant.now()));
            // A device that changed hands a moment ago must not be put down to its last holder.
            sources.refreshOwners();
            output.publish(reading, steadyTime, agent.latest());
        });
    }

    private void addWebUi(RateHistory hour) {
        new HostRoutes(agent, hour, Version.number(), settings.pollInterval()).addTo(routes);
        new EventRoutes(state.history()::find, agent::readings).addTo(routes);
        WebUiRoutes.addTo(routes);
    }
}
