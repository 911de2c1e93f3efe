package io.rdmawatch.model.links;

import io.rdmawatch.model.fabric.Guid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding that is not about one link: a switch, a host, or the subnet.
 *
 * @param subject null if it is about the subnet as a whole
 * @param hosts the hosts that it cuts off or leaves unchecked
 */
public record FabricFinding(@Nullable LinkEnd subject, List<String> hosts, LinkFinding finding) {
    public FabricFinding {
        hosts = hosts.stream()
                .filter(host -> !host.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    public static FabricFinding ofSubnet(LinkFinding finding) {
        return new FabricFinding(null, List.of(), finding);
    }

    public String id() {
        if (subject == null) {
            return "subnet";
        }
        return subject.port() == 0 ? Guid.text(subject.guid()) : subject.id().toString();
    }

    public String title() {
        if (subject != null) {
            return subject.toString();
        }
        return finding.kind() == LinkFindingKind.NOT_CHECKED && !hosts.isEmpty()
                ? "hosts that were not found"
                : "the subnet";
    }
}
