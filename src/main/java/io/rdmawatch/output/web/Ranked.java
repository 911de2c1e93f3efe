package io.rdmawatch.output.web;

import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkFinding;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.json.Fields;
import io.rdmawatch.output.json.LinksJson;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/** A link with findings, or a finding about a device or the subnet, in the one list that holds both. */
public record Ranked(LinkFinding worst, Consumer<JsonGenerator> field) {
    /** Worst first. */
    public static List<Ranked> in(LinkReport report) {
        Stream<Ranked> others = report.findings().stream()
                .map(each -> new Ranked(each.finding(), json -> LinksJson.write(each, json.writeName("finding"))));
        Stream<Ranked> links = report.links().stream()
                .takeWhile(link -> !link.findings().isEmpty())
                .map(Ranked::of);
        return Stream.concat(others, links)
                .sorted(Comparator.comparing(Ranked::worst, LinkFinding.WORST_FIRST))
                .toList();
    }

    public static void write(List<Ranked> some, JsonGenerator json) {
        Fields.objects(json, "items", some, each -> each.field().accept(json));
    }

    private static Ranked of(Link link) {
        return new Ranked(link.findings().getFirst(), json -> LinksJson.write(link, json.writeName("link")));
    }
}
