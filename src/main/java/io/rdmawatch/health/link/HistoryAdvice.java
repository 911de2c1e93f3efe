package io.rdmawatch.health.link;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.links.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Errors that moved with a part are that part's, and errors that outlasted every part are the ports'. */
final class HistoryAdvice {
    /** Errors that are further from a replacement than this are another matter. */
    private static final Duration RELATED_WITHIN = Duration.ofDays(30);

    private HistoryAdvice() {}

    /** Empty without such evidence, or with both kinds, since then neither is sure. */
    static Optional<String> of(Link link, Instant faultySince, CableFacts facts) {
        List<String> followed = link.ends().stream()
                .flatMap(end -> facts.history().elsewhere(end.id()).stream()
                        .filter(HistoryAdvice::endedWithErrors)
                        .limit(1)
                        .map(stay -> facts.partIn(end) + ", which had errors in " + stay.portName() + " too"))
                .toList();
        List<Installation> outlasted = link.ends().stream()
                .flatMap(end -> facts.history().of(end.id()).stream()
                        .skip(1)
                        .limit(1)
                        .filter(stay -> endedWithErrors(stay) && endedAround(stay, faultySince)))
                .toList();
        if (followed.isEmpty() == outlasted.isEmpty()) {
            return Optional.empty();
        }
        boolean onePiece = link.ends().stream().anyMatch(facts::isOnePiece);
        if (outlasted.isEmpty()) {
            return Optional.of(blameThePart(followed, onePiece));
        }
        return Optional.of(
                onePiece || outlasted.size() > 1
                        ? blameThePorts(link, outlasted, onePiece)
                        : goOnToTheOtherEnd(link, outlasted.getFirst(), facts));
    }

    private static String blameThePart(List<String> followed, boolean onePiece) {
        return "The errors have followed the " + (onePiece ? "cable" : "module")
                + ", so the ports are not at fault. Replace "
                + (onePiece ? followed.getFirst() : String.join(", and ", followed)) + ".";
    }

    private static String blameThePorts(Link link, List<Installation> outlasted, boolean onePiece) {
        return "The link also had errors with "
                + Wording.list(outlasted.stream()
                        .map(Installation::serialNumber)
                        .distinct()
                        .toList())
                + ", so " + (onePiece ? "" : "unless the fibre is still the same, ")
                + "the fault is in a port. Move the cable from " + link.b().end()
                + " to another port; if the errors go on, the fault is in "
                + link.a().end() + ".";
    }

    private static String goOnToTheOtherEnd(Link link, Installation replaced, CableFacts facts) {
        Link.Side untouched = link.a().end().id().toString().equals(replaced.port()) ? link.b() : link.a();
        return "The link also had errors with module " + replaced.serialNumber() + " in " + replaced.portName()
                + ", so do not replace that end again. Replace the fibre, and then " + facts.partIn(untouched.end())
                + ".";
    }

    private static boolean endedWithErrors(Installation stay) {
        return stay.lastFault().filter(fault -> endedAround(stay, fault)).isPresent();
    }

    private static boolean endedAround(Installation stay, Instant time) {
        return stay.removed()
                .filter(removed -> Duration.between(removed, time).abs().compareTo(RELATED_WITHIN) <= 0)
                .isPresent();
    }
}
