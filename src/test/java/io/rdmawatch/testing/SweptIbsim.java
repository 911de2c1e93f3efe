package io.rdmawatch.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A sweeper that polls an ibsim fabric several times a second, and holds its findings for a short time. */
public final class SweptIbsim implements AutoCloseable {
    private final Ibsim fabric;
    private final ProcessBuilder launcher;
    private RunningAgent agent;

    public SweptIbsim(Ibsim fabric, Path state, Map<String, String> environment, String... flags) throws Exception {
        this.fabric = fabric;
        launcher = Run.launcher(
                "serve",
                "--fabric",
                "--poll.interval=300ms",
                "--fabric.discovery-interval=500ms",
                "--device.exclude=.*",
                "--state.dir=" + state,
                RunningAgent.ANY_PORT);
        launcher.command().addAll(List.of(flags));
        launcher.environment().putAll(environment);
        start();
    }

    public void restart() throws Exception {
        agent.close();
        start();
    }

    public RunningAgent agent() {
        return agent;
    }

    public String flag() throws IOException {
        return "--agent=" + agent.url();
    }

    public JsonNode get(String route) throws IOException, InterruptedException {
        return JsonMapper.shared().readTree(agent.get("/api/v1/" + route).body());
    }

    public void awaitFinding(String kind) throws Exception {
        Await.until(
                "the sweeper finds " + kind,
                () -> get("links").findValuesAsString("kind").contains(kind));
    }

    public void awaitNoFinding() throws Exception {
        Await.until("the sweeper finds nothing", () -> {
            JsonNode report = get("links");
            return report.path("health").asString("").equals("healthy")
                    && report.findValuesAsString("kind").isEmpty();
        });
    }

    /** Keeps raising a port's symbol errors, such as those of {@code "leaf1"[2]}, until its link is unhealthy. */
    public void damage(String port) throws Exception {
        var errors = new AtomicInteger();
        Await.until("the link is condemned", () -> {
            fabric.console("PerformanceSet " + port + " PortCounters.SymbolErrorCounter=" + errors.addAndGet(2000));
            awaitSweep();
            return get("links?health=unhealthy&q=" + port.split("\"", -1)[1])
                    .findValuesAsString("kind")
                    .contains("physical_errors");
        });
    }

    public void awaitSweep() throws Exception {
        Instant now = Instant.now();
        Await.until(
                "a new sweep is judged",
                () -> Instant.parse(get("links").path("time").asString(Instant.EPOCH.toString()))
                        .isAfter(now));
    }

    @Override
    public void close() throws IOException {
        agent.close();
    }

    private void start() throws Exception {
        agent = RunningAgent.launch(fabric.attach(launcher));
        awaitSweep();
        awaitSweep();
    }
}
