package io.rdmawatch.model.explain;

import io.rdmawatch.model.TimeText;
import io.rdmawatch.model.links.Hostlist;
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
public record Inquiry(List<String> hosts, List<String> peers, boolean partial, Instant since, Optional<Instant> until) {
    public Inquiry {
        if (hosts.size() + peers.size() > Hostlist.MAX_HOSTS) {
            throw new IllegalArgumentException("it names more than the limit of " + Hostlist.MAX_HOSTS + " hosts");
        }
        if (since.isBefore(Instant.EPOCH)
                || since.isAfter(until.orElse(since))
                || until.orElse(since).getEpochSecond() > TimeText.LAST_SECOND) {
            throw new IllegalArgumentException("since must be a time that is not after until");
        }
    }
}
