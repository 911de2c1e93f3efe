package io.rdmawatch.flows.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rdmawatch.output.terminal.Table.Column;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.function.Function;
import java.util.stream.Stream;

/** The report as one page that needs no script and no other file. */
public final class HtmlReport {
    private static final int USUAL_ROWS = 50;

    private HtmlReport() {}

    public static void print(Report report, PrintStream out) throws IOException {
        var html = new Html().add("""
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <title>EFA traffic</title>
                <style>
                """).add(styleSheet()).add("</style>\n</head>\n<body>\n<h1>EFA traffic</h1>\n<dl>\n");
        Summary.of(report).forEach((label, fact) -> html.add("<dt>{}</dt><dd>{}</dd>\n", label, fact));
        html.add("</dl>\n");
        Stream.of(
                        report.warnings().stream(),
                        report.reading.failures().stream().map(failure -> failure.input() + ": " + failure.problem()),
                        report.reading.badRows().stream())
                .flatMap(Function.identity())
                .forEach(warning -> html.add("<p class=\"note\">{}</p>\n", warning));
        if (!report.traffic.flows().isEmpty()) {
            new HeatMap(report).addTo(html);
        }
        Section.of(report, USUAL_ROWS).forEach(section -> add(section, html));
        out.print(html.add("</body>\n</html>\n"));
    }

    private static void add(Section section, Html html) {
        html.add("<h2>{}</h2>\n", section.title());
        if (!section.advice().isEmpty()) {
            html.add("<p>{}</p>\n", section.advice());
        }
        html.add("<div class=\"wide\"><table>\n<tr>");
        for (Column column : section.columns()) {
            html.add(
                    "<th scope=\"col\" class=\"{}\">{}</th>",
                    column.rightAligned() ? "number" : "name",
                    column.heading());
        }
        html.add("</tr>\n");
        for (Section.Row row : section.rows()) {
            html.add("<tr>");
            row.parties().forEach(party -> html.add("<td><code>{}</code> {}</td>", party.name(), party.host()));
            row.numbers().forEach(number -> html.add("<td class=\"number\">{}</td>", number));
            html.add("</tr>\n");
        }
        html.add("</table></div>\n");
    }

    private static String styleSheet() throws IOException {
        try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
