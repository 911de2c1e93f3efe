package io.rdmawatch.model.finding;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.links.EndJson;
import java.util.List;

/** A subject in JSON. {@code id} and {@code title} are for readers; the rest makes the subject again. */
public record SubjectJson(String type, String id, String title, List<EndJson> ends, List<String> hosts) {
    static SubjectJson of(Subject subject) {
        String type = switch (subject) {
            case Subject.Node _ -> "node";
            case Subject.Port(String _, int number) -> number == 0 ? "adapter" : "port";
            case Subject.Link _ -> "link";
            case Subject.Device _ -> "device";
            case Subject.Host _ -> "host";
            case Subject.Subnet _ -> "subnet";
        };
        return new SubjectJson(
                type,
                subject.id(),
                subject.title(),
                subject.ends().stream().map(EndJson::of).toList(),
                subject.hosts());
    }

    /** A type that a newer release names is taken for the subnet. */
    Subject toSubject() {
        List<String> names = hosts.stream().map(SafeText::of).toList();
        return switch (type) {
            case "node", "port" -> Subject.ofThisNode(SafeText.of(id));
            case "adapter" -> new Subject.Port(SafeText.of(title), 0);
            case "link" -> new Subject.Link(end(0), end(1));
            case "device" -> new Subject.Device(end(0), names);
            case "host" -> new Subject.Host(end(0));
            default -> new Subject.Subnet(names);
        };
    }

    private LinkEnd end(int index) {
        if (index >= ends.size()) {
            throw new IllegalArgumentException("a " + type + " lacks an end");
        }
        return ends.get(index).toEnd();
    }
}
