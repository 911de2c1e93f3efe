package io.rdmawatch.model.explain;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What an agent is asked.
 *
 * @param peers port GUIDs of more of the job's hosts, which a log gave without a name
 * @param partial whether the job has other hosts that are not known
 * @param until empty for the latest poll
 */
public record Inquiry(
        List<String> hosts, List<String> peers, boolean partial, Instant since, Optional<Instant> until) {}
