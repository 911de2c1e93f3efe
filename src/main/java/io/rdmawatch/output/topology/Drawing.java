package io.rdmawatch.output.topology;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.cabling.Wiring.Switch;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.links.Hostlist;
import java.io.PrintStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The cabling for Graphviz, with the top level at the top. Hosts on the same leaves are one box, and parallel cables one line. */
public final class Drawing {
    private static final int MAX_LABEL_LENGTH = 60;

    private Drawing() {}

    public static void print(Wiring wiring, PrintStream out) {
        out.println("graph fabric {");
        out.println("  graph [rankdir=BT, ranksep=1.5, splines=false];");
        out.println("  node [shape=box, fontname=\"sans-serif\"];");
        out.println("  edge [color=gray50, fontname=\"sans-serif\", fontsize=10];");
        new TreeMap<>(Majority.groupBy(wiring.switches(), Switch::level))
                .values()
                .forEach(level -> {
                    out.println("  {");
                    out.println("    rank=same;");
                    level.forEach(
                            each -> out.println("    " + idOf(each.guid()) + " [label=" + quoted(each.name()) + "];"));
                    out.println("  }");
                });
        var boxes = new HashMap<String, String>();
        for (List<Host> alike : Majority.groupBy(wiring.hosts(), Host::leaves).values()) {
            String id = idOf(alike.getFirst().cables().getFirst().a().guid());
            String names = Hostlist.format(alike.stream().map(Host::name).toList());
            alike.forEach(host -> boxes.put(host.name(), id));
            printEndpoint(
                    id,
                    names.length() <= MAX_LABEL_LENGTH
                            ? names
                            : alike.getFirst().name() + " and " + (alike.size() - 1) + " more",
                    out);
        }
        Function<LinkEnd, String> nodeOf =
                end -> Wiring.isNamed(end) ? requireNonNull(boxes.get(end.host())) : idOf(end.guid());
        wiring.links().stream()
                .flatMap(link -> link.ends().stream())
                .filter(end -> end.kind() != NodeKind.SWITCH && !Wiring.isNamed(end))
                .map(LinkEnd::wholeDevice)
                .distinct()
                .forEach(end -> printEndpoint(
                        idOf(end.guid()), Wiring.terminationOf(end).device(), out));
        Comparator<LinkEnd> upwards = Comparator.comparingInt(
                end -> wiring.switchOf(end.guid()).map(Switch::level).orElse(-1));
        Majority.groupBy(
                        wiring.links(),
                        link -> link.ends().stream().sorted(upwards).map(nodeOf).collect(Collectors.joining(" -- ")))
                .forEach((line, links) ->
                        out.println("  " + line + (links.size() == 1 ? "" : " [label=" + links.size() + "]") + ";"));
        out.println("}");
    }

    private static void printEndpoint(String id, String label, PrintStream out) {
        out.println("  " + id + " [label=" + quoted(label) + ", style=rounded];");
    }

    private static String idOf(long guid) {
        return '"' + Guid.text(guid) + '"';
    }

    /** Graphviz reads escapes after a backslash, and HTML's entities. */
    private static String quoted(String text) {
        return '"' + text.replace("&", "&amp;").replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
