package io.rdmawatch.model.finding;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.links.Hostlist;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a finding is about. */
public sealed interface Subject {
    /** How events are filed. */
    enum Type {
        NODE,
        PORT,
        LINK,
        /** A switch, another host's adapter, or the subnet as a whole. */
        FABRIC
    }

    default Type type() {
        return switch (this) {
            case Node _ -> Type.NODE;
            case Port _ -> Type.PORT;
            case Link _ -> Type.LINK;
            case Device _, Host _, Subnet _ -> Type.FABRIC;
        };
    }

    /** Stays the same while the subject does. */
    default String id() {
        return switch (this) {
            case Node _ -> "";
            case Port(String device, int port) -> device + "/" + Math.max(1, port);
            case Link(LinkEnd a, LinkEnd b) -> a.id() + "-" + b.id();
            case Device device ->
                device.end.port() == 0
                        ? Guid.text(device.end.guid())
                        : device.end.id().toString();
            case Host(LinkEnd adapter) -> Guid.text(adapter.guid());
            case Subnet _ -> "subnet";
        };
    }

    default String title() {
        return switch (this) {
            case Node _ -> "the node";
            case Port(String device, int port) -> port == 0 ? device : device + " port " + port;
            case Link(LinkEnd a, LinkEnd b) -> a + " <-> " + b;
            case Device device -> device.end.toString();
            case Host(LinkEnd adapter) -> adapter.name();
            case Subnet _ -> "the subnet";
        };
    }

    /** The fabric's hosts that it touches. */
    default List<String> hosts() {
        return List.of();
    }

    /** The one device of the fabric that it stands for, if there is one. */
    default Optional<LinkEnd> device() {
        return Optional.empty();
    }

    /** The ends that name it on the fabric: two for a link, and one for a device. */
    default List<LinkEnd> ends() {
        return this instanceof Link(LinkEnd a, LinkEnd b)
                ? List.of(a, b)
                : device().stream().toList();
    }

    /** Whether it bears on any of these hosts, given by their {@link Hostlist#key}. What is about the whole subnet bears on all. */
    default boolean touches(Set<String> hostKeys) {
        return (this instanceof Subnet && hosts().isEmpty())
                || hosts().stream().anyMatch(host -> hostKeys.contains(Hostlist.key(host)));
    }

    /** This node, or its port, by its {@link #id}. */
    static Subject ofThisNode(String id) {
        int slash = id.lastIndexOf('/');
        return slash < 0 ? new Node() : new Port(id.substring(0, slash), Integer.parseInt(id.substring(slash + 1)));
    }

    @JsonValue
    default SubjectJson toJson() {
        return SubjectJson.of(this);
    }

    @JsonCreator
    static Subject fromJson(SubjectJson json) {
        return json.toSubject();
    }

    private static List<String> named(Stream<String> hosts) {
        return hosts.filter(host -> !host.isEmpty()).distinct().sorted().toList();
    }

    /** The host that rdmawatch runs on. */
    record Node() implements Subject {}

    /** One of that host's ports, or with port 0 a whole device. */
    record Port(String name, int number) implements Subject {}

    record Link(LinkEnd a, LinkEnd b) implements Subject {
        @Override
        public List<String> hosts() {
            return named(Stream.of(a.host(), b.host()));
        }
    }

    /** A switch or an adapter of the fabric, or one port whose far end is not known. */
    record Device(LinkEnd end, List<String> hosts) implements Subject {
        public Device {
            hosts = named(hosts.stream());
        }

        @Override
        public Optional<LinkEnd> device() {
            return Optional.of(end);
        }
    }

    /** A host of the fabric with all its adapters. It goes by the first of them, under the host's name. */
    record Host(LinkEnd adapter) implements Subject {
        @Override
        public List<String> hosts() {
            return List.of(adapter.name());
        }

        @Override
        public Optional<LinkEnd> device() {
            return Optional.of(adapter);
        }
    }

    record Subnet(List<String> hosts) implements Subject {
        public Subnet {
            hosts = named(hosts.stream());
        }
    }
}
