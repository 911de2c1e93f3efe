package io.rdmawatch.report.explain;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Suspect;
import io.rdmawatch.model.explain.Suspect.Effect;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.history.Trouble;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.links.EndJson;
import io.rdmawatch.model.links.FabricPaths;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.report.explain.LogPointers.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Joins what sweepers, nodes and the log say of each link, and puts the likeliest first. */
final class Suspects {
    /** Evidence this close to a job's failure is likelier its cause than what it lived through. */
    private static final Duration JUST_BEFORE = Duration.ofMinutes(15);

    /** {@code place} is empty for what lies between the hosts. */
    private record Candidate(
            String id,
            String name,
            List<LinkEnd> ends,
            List<String> hosts,
            Optional<Place> place,
            OptionalInt oneOf,
            Clue clue,
            boolean logged) {
        Candidate with(Clue more, boolean inLog) {
            return new Candidate(id, name, ends, hosts, place, oneOf, clue.plus(more), logged || inLog);
        }
    }

    private final Case asked;
    private final Span window;
    private final LogPointers pointers;
    private final Map<String, Candidate> byId = new LinkedHashMap<>();

    private Suspects(Case asked, Span window, LogPointers pointers) {
        this.asked = asked;
        this.window = window;
        this.pointers = pointers;
    }

    static List<Suspect> in(
            Case asked,
            Span window,
            LogPointers pointers,
            List<Evidence.OfFabric> fabrics,
            List<Evidence.OfNode> nodes) {
        var suspects = new Suspects(asked, window, pointers);
        fabrics.forEach(suspects::add);
        nodes.forEach(suspects::add);
        pointers.failedPorts().forEach(suspects::addLogged);
        return suspects.ranked();
    }

    private void add(Evidence.OfFabric fabric) {
        Set<String> ofJob = Hostlist.keys(fabric.hosts());
        for (Trouble trouble : fabric.history().troubles()) {
            Subject subject = trouble.subject();
            List<String> own = subject.hosts().stream()
                    .filter(host -> ofJob.contains(Hostlist.key(host)))
                    .toList();
            Optional<Place> place = subject.ends().stream()
                    .filter(end -> own.contains(end.host()))
                    .findFirst()
                    .map(end -> new Place(
                            Hostlist.key(end.host()),
                            end.name().contains(" ") ? end.name().replaceFirst("^\\S+ +", "") : ""));
            Integer oneOf = fabric.alternatives().get(subject.id());
            Clue.in(trouble, window, own.isEmpty() && FabricPaths.isOfSwitches(subject))
                    .ifPresent(clue -> byId.putIfAbsent(
                            subject.id(),
                            new Candidate(
                                    subject.id(),
                                    subject.title(),
                                    subject.ends(),
                                    own,
                                    place,
                                    oneOf == null ? OptionalInt.empty() : OptionalInt.of(oneOf),
                                    clue,
                                    false)));
        }
    }

    /** A port whose link a sweeper has named too adds its evidence to that link. */
    private void add(Evidence.OfNode node) {
        for (Trouble trouble : node.history().troubles()) {
            String port = trouble.subject().id();
            List<String> guids = node.ports().stream()
                    .filter(each -> each.id().equals(port))
                    .map(Evidence.Port::guid)
                    .toList();
            Clue.in(trouble, window, false).ifPresent(clue -> {
                Candidate same = byId.values().stream()
                        .filter(each -> each.ends().stream()
                                .anyMatch(end -> end.isHostAdapter() && guids.contains(Guid.text(end.guid()))))
                        .findFirst()
                        .orElse(null);
                put(
                        same != null
                                ? same.with(clue, false)
                                : ofPort(
                                        node.host(),
                                        port,
                                        port.isEmpty() ? "" : trouble.subject().title(),
                                        clue));
            });
        }
    }

    /** Adapters on the fabric need not be named after their devices, so a host's one broken link is taken for the port. */
    private void addLogged(Place place, String error) {
        Span when = asked.failedAt().map(time -> new Span(time, time)).orElse(window);
        var clue = new Clue(
                Effect.BREAKS,
                FindingKind.PORT_DOWN,
                List.of("In the log, " + place.host() + " reports '" + error + "'"
                        + (place.adapter().isEmpty() ? "." : " on " + place.adapter() + ".")),
                when,
                FindingKind.LINK_WENT_DOWN.action(),
                0);
        List<Candidate> ofHost = byId.values().stream()
                .filter(each -> each.place()
                        .filter(at -> at.host().equals(place.host()))
                        .isPresent())
                .toList();
        List<Candidate> broken = byId.values().stream()
                .filter(each -> each.clue().effect() == Effect.BREAKS
                        && Hostlist.keys(each.hosts()).contains(place.host()))
                .toList();
        Candidate same = ofHost.stream()
                .filter(each -> each.place().equals(Optional.of(place)))
                .findFirst()
                .orElse(broken.size() == 1 ? broken.getFirst() : null);
        put(
                same != null
                        ? same.with(clue, true)
                        : ofPort(place.host(), place.adapter(), place.adapter(), clue)
                                .with(clue, true));
    }

    private static Candidate ofPort(String host, String port, String title, Clue clue) {
        return new Candidate(
                (host + " " + port).strip(),
                (host + " " + title).strip(),
                List.of(),
                List.of(host),
                Optional.of(new Place(Hostlist.key(host), LogPointers.deviceOf(port))),
                OptionalInt.empty(),
                clue,
                false);
    }

    private void put(Candidate candidate) {
        byId.put(candidate.id(), candidate);
    }

    private List<Suspect> ranked() {
        return byId.values().stream()
                .sorted(Comparator.comparing((Candidate each) -> !each.logged())
                        .thenComparing(each -> !(each.clue().effect().canFailAJob()
                                && isJustBefore(each.clue().when())))
                        .thenComparing(each -> each.clue().effect())
                        .thenComparing(each -> each.hosts().isEmpty())
                        .thenComparingInt(
                                each -> -each.place().map(pointers::weightOf).orElse(0))
                        .thenComparingInt(each -> -each.hosts().size())
                        .thenComparingDouble(each -> -each.clue().weight())
                        .thenComparing(Candidate::id))
                .map(this::suspectOf)
                .toList();
    }

    private boolean isJustBefore(Span when) {
        return asked.failedAt()
                .map(failure -> when.to().isAfter(failure.minus(JUST_BEFORE)))
                .orElse(true);
    }

    private Suspect suspectOf(Candidate found) {
        Clue clue = found.place()
                .flatMap(pointers::sentenceOn)
                .map(found.clue()::saying)
                .orElse(found.clue());
        return new Suspect(
                found.id(),
                found.name(),
                clue.effect(),
                clue.kind().wireName(),
                found.hosts(),
                found.oneOf(),
                found.ends().stream().map(EndJson::of).toList(),
                clue.evidence(),
                clue.when(),
                timingOf(clue.when()),
                clue.action());
    }

    private String timingOf(Span when) {
        String failure = asked.log().notAfter().isPresent() ? "the log's first error" : "the job ended";
        Optional<Instant> start = asked.job().map(Job::start);
        String against = asked.failedAt()
                .map(at -> when.from().isAfter(at)
                        ? Wording.duration(Duration.between(at, when.from())) + " after " + failure
                        : when.to().plusSeconds(1).isBefore(at)
                                ? "up to " + Wording.duration(Duration.between(when.to(), at)) + " before " + failure
                                : when.from().plusSeconds(1).isBefore(at)
                                        ? "in the " + Wording.duration(Duration.between(when.from(), at)) + " before "
                                                + failure
                                        : "at the time")
                .or(() -> start.filter(when.from()::isAfter)
                        .map(at -> Wording.duration(Duration.between(at, when.from())) + " after the job started"))
                .map(text -> ": " + text)
                .orElse("");
        return when
                + against
                + (start.filter(when.from()::isBefore).isPresent() ? ", and since before the job started." : ".");
    }
}
