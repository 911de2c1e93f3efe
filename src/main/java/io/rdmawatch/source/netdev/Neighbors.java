package io.rdmawatch.source.netdev;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.host.Neighbor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Each interface's switch port, from lldpd. lldpd forgets it when the link goes down, which is when it is needed, so this does not. */
public final class Neighbors {
    /** How often switches announce themselves. */
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    private final Supplier<String> lldpctl;
    private final Map<String, Neighbor> byNetdev = new HashMap<>();
    private Instant readAt = Instant.EPOCH;
    private Optional<OperatorException> failure = Optional.empty();

    /** {@code lldpctl} gives that program's output, or throws {@link OperatorException}. */
    public Neighbors(Supplier<String> lldpctl) {
        this.lldpctl = lldpctl;
    }

    /** For those of the interfaces that have or had one. It asks lldpd if that is due. */
    public Map<String, Neighbor> of(Set<String> netdevs, Instant now) {
        if (!netdevs.isEmpty() && Duration.between(readAt, now).abs().compareTo(INTERVAL) >= 0) {
            readAt = now;
            byNetdev.replaceAll((_, neighbor) -> neighbor.remembered());
            try {
                byNetdev.putAll(LldpJson.parse(lldpctl.get()));
                failure = Optional.empty();
            } catch (OperatorException e) {
                failure = Optional.of(e);
            }
        }
        byNetdev.keySet().retainAll(netdevs);
        return Map.copyOf(byNetdev);
    }

    /** Why lldpd could not be asked at the last try. */
    public Optional<OperatorException> failure() {
        return failure;
    }
}
