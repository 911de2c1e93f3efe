package io.rdmawatch.model.silence;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.Hostlist;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The silences of one state folder. Those that have ended stay for a while, since the next poll must learn of their end. */
public final class Silences {
    private static final Comparator<Silence> LAST_END_FIRST =
            Comparator.comparing(Silence::until).reversed();

    public static final Silences NONE = new Silences(List.of());

    /** Rules ask about every link, so each name is looked up and not searched for. The latest end comes first. */
    private final Map<String, List<Silence>> byName = new HashMap<>();

    private final List<Silence> all;

    public Silences(List<Silence> silences) {
        all = List.copyOf(silences);
        for (Silence silence : all.stream().sorted(LAST_END_FIRST).toList()) {
            Silence.Cover cover = silence.cover();
            Stream.of(
                            cover.hosts().stream().map(Silences::ofHost),
                            cover.devices().stream(),
                            cover.ports().stream(),
                            cover.thisNode() ? Stream.of("") : Stream.<String>empty())
                    .flatMap(names -> names)
                    .forEach(name ->
                            byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(silence));
        }
    }

    public static Silences in(Observation now) {
        return now.part(Silences.class).orElse(NONE);
    }

    public List<Silence> all() {
        return all;
    }

    public List<Silence> inForceAt(Instant time) {
        return all.stream().filter(silence -> silence.until().isAfter(time)).toList();
    }

    /** Of the silences that name the subject, the one that ends last, whether it has ended or not. */
    public Optional<Silence> lastOn(Subject subject) {
        return all.isEmpty() ? Optional.empty() : lastOf(namesOf(subject));
    }

    /** When the subject came under silences that lasted without a break until this one ended. */
    public Instant startOf(Silence last, Subject subject) {
        Instant start = last.from();
        for (Silence each : namesOf(subject)
                .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                .sorted(LAST_END_FIRST)
                .toList()) {
            if (each.from().isBefore(start) && !each.until().isBefore(start)) {
                start = each.from();
            }
        }
        return start;
    }

    public Optional<Silence> lastOnHost(String host) {
        return lastOf(Stream.of(ofHost(host)));
    }

    private Optional<Silence> lastOf(Stream<String> names) {
        return names.flatMap(
                        name -> byName.getOrDefault(name, List.of()).stream().limit(1))
                .max(Comparator.comparing(Silence::until));
    }

    private static Stream<String> namesOf(Subject subject) {
        return switch (subject) {
            case Subject.Node _ -> Stream.of("");
            case Subject.Port port -> Stream.of("", port.id());
            default ->
                subject.ends().stream()
                        .flatMap(end -> Stream.of(
                                ofHost(end.host()),
                                Guid.text(end.guid()),
                                end.id().toString()));
        };
    }

    private static String ofHost(String host) {
        return "host " + Hostlist.key(host);
    }
}
