package io.rdmawatch.model.silence;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkSelector;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An operator's wish for a silence, each part as the flag of {@code silence add} takes it. Without a target it is for this node. */
public record SilenceRequest(
        Optional<String> hosts,
        @JsonProperty("switch") Optional<String> device,
        Optional<String> link,
        @JsonProperty("for") String duration,
        Optional<String> comment) {
    private static final Duration MAX_LENGTH = Duration.ofDays(90);
    private static final int MAX_COMMENT_LENGTH = 200;

    /**
     * What a target is looked up in.
     *
     * @param ports this node's, as DEVICE/PORT
     * @param cables empty where no fabric is swept
     */
    public record Known(String hostname, Set<String> ports, Optional<List<Cable>> cables) {}

    /** Throws {@link OperatorException} unless it names one target that is known. */
    public Silence resolve(Known known, String id, Instant now) {
        Duration length = GoDuration.parse(duration);
        if (!length.isPositive() || length.compareTo(MAX_LENGTH) > 0) {
            throw new OperatorException(
                    "a silence lasts more than no time and at most " + MAX_LENGTH.toDays() + " days",
                    "give --for as 2h or 7d");
        }
        String text = SafeText.of(comment.orElse("").strip());
        if (text.length() > MAX_COMMENT_LENGTH) {
            throw new OperatorException(
                    "the comment is longer than " + MAX_COMMENT_LENGTH + " characters", "name a ticket instead");
        }
        if (Stream.of(hosts, device, link).filter(Optional::isPresent).count() > 1) {
            throw new OperatorException("a silence has one target", "give one of --hosts, --switch and --link");
        }
        Target target = hosts.map(list -> ofHosts(Hostlist.parse(list), known))
                .or(() -> device.map(name -> ofSwitch(name.strip(), known)))
                .or(() -> link.map(name -> ofLink(name.strip(), known)))
                .orElse(new Target("this node", Silence.Cover.THIS_NODE));
        Instant start = now.truncatedTo(ChronoUnit.MILLIS);
        return new Silence(id, target.what(), target.cover(), start, start.plus(length), text);
    }

    private record Target(String what, Silence.Cover cover) {}

    /** A mistyped name would silence nothing, and the work would drain the hosts. */
    private static Target ofHosts(List<String> names, Known known) {
        Set<String> onFabric = Hostlist.keys(
                ends(known.cables().orElse(List.of())).map(LinkEnd::host).toList());
        boolean thisNode = includes(names, known);
        if (known.cables().isEmpty() && !thisNode) {
            throw new OperatorException(
                    "this node, " + known.hostname() + ", is not among these hosts, and no fabric is swept here",
                    "name the sweeper with --agent");
        }
        if (!thisNode && names.stream().noneMatch(name -> onFabric.contains(Hostlist.key(name)))) {
            throw new OperatorException(
                    "the sweeper knows no link of " + Hostlist.brief(names), "'links --all' lists the names");
        }
        return known.cables().isEmpty()
                ? new Target("this node", Silence.Cover.THIS_NODE)
                : new Target(Hostlist.brief(names), new Silence.Cover(names, List.of(), List.of(), thisNode));
    }

    /** A director goes by one name, with all its modules. */
    private static Target ofSwitch(String name, Known known) {
        var selector = new LinkSelector(name);
        List<Cable> cables = cablesOf(known);
        List<LinkEnd> chips = ends(cables)
                .map(LinkEnd::wholeDevice)
                .filter(end -> end.kind() == NodeKind.SWITCH
                        && (selector.matches(end)
                                || (!end.naming().chassis().isEmpty()
                                        && end.shortName().regionMatches(true, 0, name + "/", 0, name.length() + 1))))
                .distinct()
                .toList();
        if (chips.isEmpty()) {
            throw new OperatorException("the sweeper knows no switch '" + name + "'", "'links --all' lists the names");
        }
        if (chips.size() > 1
                && chips.stream()
                        .anyMatch(end -> end.naming().chassis().isEmpty()
                                || !end.naming()
                                        .chassis()
                                        .equals(chips.getFirst().naming().chassis()))) {
            throw new OperatorException(
                    "'" + name + "' names " + chips.size() + " switches",
                    "give its GUID: "
                            + Wording.list(chips.stream()
                                    .map(end -> Guid.text(end.guid()))
                                    .toList()));
        }
        Set<Long> guids = chips.stream().map(LinkEnd::guid).collect(Collectors.toSet());
        List<String> below = cables.stream()
                .filter(cable -> guids.contains(cable.a().guid())
                        || guids.contains(cable.b().guid()))
                .flatMap(cable -> cable.subject().hosts().stream())
                .filter(Naming::isHost)
                .distinct()
                .sorted()
                .toList();
        return new Target(
                "switch " + (chips.size() == 1 ? chips.getFirst().shortName() : SafeText.of(name))
                        + (below.isEmpty() ? "" : " with " + Hostlist.brief(below)),
                new Silence.Cover(
                        below, guids.stream().map(Guid::text).sorted().toList(), List.of(), includes(below, known)));
    }

    private static Target ofLink(String name, Known known) {
        String port = name.replaceFirst("\\s+port\\s+", "/");
        Optional<String> own =
                Stream.of(port, port + "/1").filter(known.ports()::contains).findFirst();
        if (own.isPresent()) {
            return new Target(
                    "this node's " + own.get(), new Silence.Cover(List.of(), List.of(), List.of(own.get()), false));
        }
        if (known.cables().isEmpty()) {
            throw new OperatorException(
                    "this node has no port '" + name + "'",
                    "'status' lists its ports, and --agent names the sweeper for a link of the fabric");
        }
        var selector = new LinkSelector(name);
        List<Cable> found = cablesOf(known).stream()
                .filter(cable -> selector.matches(cable.subject()))
                .toList();
        if (found.size() != 1) {
            throw new OperatorException(
                    "'" + name + "' names "
                            + (found.isEmpty() ? "no link that the sweeper knows" : found.size() + " links"),
                    "name one end of one link, as in leaf01/7");
        }
        return new Target(
                found.getFirst().subject().title(),
                new Silence.Cover(
                        List.of(),
                        List.of(),
                        ends(found).map(end -> end.id().toString()).toList(),
                        false));
    }

    private static List<Cable> cablesOf(Known known) {
        return known.cables()
                .orElseThrow(() -> new OperatorException("only a sweeper knows the switches", "name it with --agent"));
    }

    private static boolean includes(List<String> hosts, Known known) {
        return Hostlist.keys(hosts).contains(Hostlist.key(known.hostname()));
    }

    private static Stream<LinkEnd> ends(List<Cable> cables) {
        return cables.stream().flatMap(cable -> cable.ends().stream());
    }
}
