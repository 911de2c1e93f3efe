package io.rdmawatch.model.explain;

import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.history.HistoryReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one agent knows that bears on an {@link Inquiry}.
 *
 * @param catchingUp whether the window ends after its latest poll, and its next poll will cover the rest
 */
public record Evidence(
        boolean simulated, boolean catchingUp, Optional<OfNode> node, Optional<OfFabric> fabric, List<String> notes) {
    /** Of a witness that has no next poll to wait for, with what limits it. */
    public Evidence finalWith(List<String> limits) {
        return new Evidence(simulated, false, node, fabric, limits);
    }

    /** {@code instance} is its id in EC2, or empty. */
    public record OfNode(String host, String instance, List<Port> ports, HistoryReport history, List<Rate> traffic) {}

    /** {@code id} is as in {@code mlx5_0/1}. */
    public record Port(String id, String guid, List<String> gids) {}

    /**
     * What a sweeper knows.
     *
     * @param hosts those of the job that are on this fabric
     * @param peers the host of each port GUID that was asked for and is known
     * @param history only of those hosts' links, and of what lies on the paths between them
     * @param alternatives by a link's id, how many links share its hop
     * @param elsewhere how many other links and devices had faults
     */
    public record OfFabric(
            Shard shard,
            List<String> hosts,
            Map<String, String> peers,
            HistoryReport history,
            Map<String, Integer> alternatives,
            int elsewhere,
            List<Rate> traffic) {}

    /** What one of a host's ports sent in the latest poll. */
    public record Rate(String host, String port, double bytesPerSecond) {}
}
