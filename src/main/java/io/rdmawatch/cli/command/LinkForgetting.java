package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.source.remote.AgentClient;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** {@code links --forget}. The links are picked here too, so that a dry run sends no change to any release of the agent. */
record LinkForgetting(AgentClient agent, List<LinkSelector> selectors) {
    record Forgotten(int forgotten, boolean dryRun, List<Subject> links) {}

    int run(boolean dryRun, boolean asJson, Invocation invocation) throws IOException {
        List<Link> known = agent.links(true).report().links();
        for (LinkSelector selector : selectors) {
            if (!selector.text().equalsIgnoreCase(LinkSelector.GONE)
                    && known.stream().noneMatch(selector::matches)) {
                throw new OperatorException(
                        "the agent knows no link of '" + selector.text() + "'; 'links --all' lists their names");
            }
        }
        List<Link> chosen = known.stream()
                .filter(link -> selectors.stream().anyMatch(selector -> selector.matches(link)))
                .toList();
        if (!dryRun) {
            selectors.forEach(agent::forget);
        }
        PrintStream out = invocation.out();
        if (asJson) {
            Json.writeIndented(
                    out,
                    Json.of(new Forgotten(
                            chosen.size(),
                            dryRun,
                            chosen.stream().map(Link::subject).toList())));
        } else {
            out.println((dryRun ? "Would forget " : "Forgot ") + Wording.count(chosen.size(), "link") + ".");
            chosen.forEach(link -> out.println(
                    "  " + SafeText.of(link.title()) + " (" + link.state().wireName() + ")"));
        }
        return 0;
    }
}
