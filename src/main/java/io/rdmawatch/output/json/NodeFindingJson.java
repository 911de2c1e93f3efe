package io.rdmawatch.output.json;

import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A finding about this node. */
public record NodeFindingJson(
        FindingKind kind,
        Health health,
        @Nullable String device,
        @Nullable String port,
        String text,
        String action,
        Instant since,
        Optional<Finding.Silenced> silence) {
    public static List<NodeFindingJson> in(Verdict verdict) {
        return verdict.allFindings().stream().map(NodeFindingJson::of).toList();
    }

    private static NodeFindingJson of(Finding each) {
        String port = each.port() == 0 ? null : each.subject().id();
        String device = Values.textIfAny(each.device());
        return new NodeFindingJson(
                each.kind(),
                each.health(),
                device,
                port,
                each.text(),
                each.action(),
                each.since(),
                each.context().silence());
    }
}
