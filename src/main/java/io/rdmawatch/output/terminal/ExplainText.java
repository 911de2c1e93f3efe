package io.rdmawatch.output.terminal;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Explanation;
import io.rdmawatch.model.explain.Suspect;
import io.rdmawatch.model.links.Hostlist;
import java.util.ArrayList;
import java.util.List;

/** An explanation for a person: the answer, then each suspect with its evidence. */
public record ExplainText(Screen screen) {
    private static final int MAX_SUSPECTS = 10;

    public List<String> lines(Explanation answer) {
        var lines = new ArrayList<>(wrap("", answer.summary()));
        lines.addAll(wrap(
                "",
                answer.job().map(job -> "Job " + job + " on ").orElse("Hosts: ") + Hostlist.brief(answer.hosts()) + ", "
                        + answer.window() + "."));
        for (int i = 0; i < Math.min(MAX_SUSPECTS, answer.suspects().size()); i++) {
            Suspect suspect = answer.suspects().get(i);
            lines.add("");
            lines.add(screen.paint(VerdictText.styleOf(suspect.effect().health), (i + 1) + ".") + " "
                    + screen.paint(Style.BOLD, suspect.name()));
            suspect.oneOf()
                    .ifPresent(
                            count -> lines.addAll(
                                    wrap(
                                            "   Path  ",
                                            count == 1
                                                    ? "It is the only link at this hop between the job's hosts."
                                                    : "It is one of " + count
                                                            + " links at this hop between the job's hosts. Routing decides whether the job's packets took it.")));
            suspect.evidence().forEach(sentence -> lines.addAll(wrap("   Seen  ", sentence)));
            lines.addAll(wrap("   When  ", suspect.timing()));
            lines.addAll(wrap("   Do    ", suspect.action()));
        }
        if (answer.suspects().size() > MAX_SUSPECTS) {
            lines.addAll(List.of(
                    "",
                    Wording.count(answer.suspects().size() - MAX_SUSPECTS, "more suspect")
                            + "; --format json lists all."));
        }
        section("What the job suffered:", answer.symptoms(), lines);
        section("Not watched, and so not cleared:", answer.unwatched(), lines);
        if (!answer.notes().isEmpty()) {
            lines.add("");
            lines.addAll(wrap("", String.join(" ", answer.notes())));
        }
        return lines;
    }

    private void section(String heading, List<String> sentences, List<String> lines) {
        if (!sentences.isEmpty()) {
            lines.addAll(List.of("", heading));
            sentences.forEach(sentence -> lines.addAll(wrap(" - ", sentence)));
        }
    }

    private List<String> wrap(String lead, String text) {
        return Prose.wrap(lead, text, screen.width());
    }
}
