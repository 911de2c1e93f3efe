package io.rdmawatch.output.terminal;

import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.silence.Silence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Silences for a person. */
public record SilenceText(Screen screen) {
    public List<String> list(List<Silence> silences, Instant now) {
        if (silences.isEmpty()) {
            return List.of("No silence is in force.");
        }
        var table = new Table(
                Table.Column.whole("ID"),
                Table.Column.whole("UNTIL"),
                Table.Column.number("LEFT"),
                Table.Column.whole("COVERS"),
                Table.Column.whole("COMMENT"));
        silences.forEach(each -> table.add(
                each.id(),
                Wording.time(each.until()),
                Wording.duration(Duration.between(now, each.until())),
                each.what(),
                each.comment()));
        return table.lines(screen);
    }

    /** Hosts judge their own ports too, so a silence on the sweeper comes with the commands that silence them. */
    public List<String> added(Silence silence, List<String> hosts) {
        var lines = new ArrayList<>(List.of(SafeText.of("Silence " + silence.id() + " covers " + silence.what()
                + " until " + Wording.time(silence.until()) + ".")));
        List<String> named = hosts.stream().filter(Naming::isHost).toList();
        if (!named.isEmpty()) {
            String list = quoted(Hostlist.format(named));
            String command = "rdmawatch silence add --for "
                    + GoDuration.format(Duration.between(silence.from(), silence.until()))
                    + (silence.comment().isEmpty() ? "" : " --comment " + quoted(silence.comment()));
            lines.addAll(List.of(
                    "",
                    "The hosts judge their own ports too, and would drain themselves: " + Hostlist.format(named),
                    "Silence them with one of these:",
                    "  clush -w " + list + " " + quoted(command),
                    "  for node in " + String.join(" ", named) + "; do",
                    "    kubectl get pods -A -l app.kubernetes.io/name=rdmawatch,app.kubernetes.io/component=node --field-selector spec.nodeName=$node --no-headers |",
                    "      while read -r namespace pod _; do kubectl exec -n $namespace $pod -- " + command + "; done",
                    "  done"));
        }
        return lines;
    }

    public List<String> removed(List<Silence> silences) {
        return silences.stream()
                .map(each -> SafeText.of("Silence " + each.id() + " on " + each.what()
                        + " has ended. What is still wrong is reported from the next poll."))
                .toList();
    }

    /** One word for a shell. */
    private static String quoted(String text) {
        String safe = SafeText.of(text);
        return safe.matches("[\\w.,:/-]+")
                ? safe
                : safe.matches("[\\w .,:/'-]+") && safe.contains("'")
                        ? '"' + safe + '"'
                        : "'" + safe.replace("'", "'\\''") + "'";
    }
}
