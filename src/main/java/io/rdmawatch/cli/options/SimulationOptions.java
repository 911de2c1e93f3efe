package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.RealCluster;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.sim.fabric.FatTree;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The simulated cluster. */
@Command
public final class SimulationOptions {
    private static final int MAX_RAILS = 16;

    @Option(
            names = "--simulate",
            description = "Read a simulated cluster with a few injected faults, and no real device.")
    public boolean enabled;

    @Option(
            names = "--simulate.seed",
            paramLabel = "N",
            defaultValue = "1",
            description = "The same seed gives the same cluster.")
    public long seed;

    @Option(
            names = "--simulate.hosts",
            paramLabel = "N",
            defaultValue = "96",
            description = "Hosts on the simulated fabric.")
    public int hosts;

    @Option(
            names = "--simulate.rails",
            paramLabel = "N",
            defaultValue = "1",
            description = "Adapters in each host. With more than one, the fabric is rail-optimised.")
    public int rails;

    @Option(
            names = "--simulate.faults",
            defaultValue = "true",
            description =
                    "Inject a noisy cable, a flapping link, a narrow link, an unresponsive switch, a failed PSU, a dirty lane and a hot module; on rails, also miswiring.")
    public boolean faults;

    @Option(
            names = "--simulate.latency",
            paramLabel = "DURATION",
            defaultValue = "0s",
            description = "A MAD's round trip, such as 50us.")
    public Duration latency;

    @Option(
            names = "--simulate.loss",
            paramLabel = "SHARE",
            defaultValue = "0",
            description = "The share of MADs that is lost, from 0 to 1.")
    public double loss;

    @Option(
            names = "--simulate.silent",
            paramLabel = "SHARE",
            defaultValue = "0",
            description = "The share of devices that gives no counters, from 0 to 1.")
    public double unresponsive;

    public Cluster cluster(Invocation invocation, List<String> hostFaults) {
        if (!enabled) {
            return new RealCluster(invocation.environment());
        }
        Ranges.check("--simulate.rails", rails, 1, MAX_RAILS);
        Ranges.check("--simulate.hosts", hosts, 1, FatTree.MAX_ADAPTERS / rails);
        Ranges.checkShare("--simulate.loss", loss);
        Ranges.checkShare("--simulate.silent", unresponsive);
        return new SimulatedCluster(seed, hosts, rails, faults, latency, loss, unresponsive, hostFaults);
    }
}
