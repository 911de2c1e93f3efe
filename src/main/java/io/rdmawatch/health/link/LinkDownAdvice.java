package io.rdmawatch.health.link;

import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.links.Link;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the two ends of a link say of why it went down. */
final class LinkDownAdvice {
    private LinkDownAdvice() {}

    /** A sentence for each reason that an end gives, each after a space. A flapping link's readings are never those of the latest time. */
    static String reasons(Link link, CableFacts facts, boolean onlyOfTheLatest) {
        var givers = new LinkedHashMap<String, String>();
        link.ends()
                .forEach(end -> (onlyOfTheLatest ? facts.currentReading(end) : facts.reading(end))
                        .map(PortReading::lastLinkDown)
                        .ifPresent(reason -> givers.merge(reason.text(), end + " gives", (_, _) -> "Both ends give")));
        return givers.entrySet().stream()
                .map(each -> " " + each.getValue() + " the reason: " + each.getKey() + ".")
                .collect(Collectors.joining());
    }

    /** The action if somebody unplugged the link or shut it down. */
    static Optional<String> deliberate(Link link, CableFacts facts) {
        for (LinkEnd end : link.ends()) {
            if (facts.currentReading(end).filter(PortReading::unplugged).isPresent()) {
                return Optional.of("The cable is unplugged at " + end
                        + ". Plug it in, or make the agent forget the link (links --forget).");
            } else if (link.state() != Link.State.DOWN && blames(end, LinkDownReason.Cause.UNPLUGGED, facts)) {
                return Optional.of("The cable was unplugged at " + end
                        + ", and is back. If nobody worked there, check that its latch holds.");
            } else if (blames(end, LinkDownReason.Cause.COMMAND, facts)) {
                return Optional.of(
                        "The link was shut down by command at " + end
                                + ", so leave the cable alone. Find out who did it: an operator, a fabric manager, or a driver that was reloaded.");
            }
        }
        return Optional.empty();
    }

    /** The action if an end blames its own module. */
    static Optional<String> failedModule(Link link, CableFacts facts) {
        return link.ends().stream()
                .filter(end -> blames(end, LinkDownReason.Cause.MODULE, facts))
                .map(end -> "Reseat " + facts.partIn(end) + ", and replace it if this goes on.")
                .findFirst();
    }

    private static boolean blames(LinkEnd end, LinkDownReason.Cause cause, CableFacts facts) {
        return facts.currentReading(end)
                .map(PortReading::lastLinkDown)
                .filter(reason -> reason.cause() == cause)
                .isPresent();
    }
}
