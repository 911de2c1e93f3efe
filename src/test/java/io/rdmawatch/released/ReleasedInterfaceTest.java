package io.rdmawatch.released;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.cli.Main;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Http;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.OptionSpec;

/** A program written against the release still finds every flag, series and JSON field. More may be added. */
class ReleasedInterfaceTest {
    private static final Pattern SAMPLE = Pattern.compile("(?m)^(\\w+)(\\{.*\\})? ");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"(?:[^\"\\\\]|\\\\.)*+\"");

    @Test
    void everyFlagIsStillThereWithItsDefault() throws IOException {
        var flags = new ArrayList<String>();
        Main.overview().getSubcommands().forEach((command, parser) -> {
            for (OptionSpec flag : parser.getCommandSpec().options()) {
                String takes = flag.typeInfo().isBoolean() ? "switch" : flag.isMultiValue() ? "values" : "value";
                flags.add(command + " " + String.join(",", flag.names()) + " " + takes
                        + (flag.defaultValue() == null ? "" : " " + flag.defaultValue()));
            }
        });

        // A flag that can now be repeated still takes one value.
        List.copyOf(flags).forEach(flag -> flags.add(flag.replace(" values", " value")));
        assertThat(flags).containsAll(Files.readAllLines(Release.FOLDER.resolve("flags.txt")));
    }

    static List<Release.Section> commands() throws IOException {
        return Release.sections("commands.txt");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandPrintsEveryField(Release.Section command, @TempDir Path folder) throws Exception {
        String[] arguments = Stream.of(command.arguments())
                .map(argument -> argument.replace("TEMP", folder.toString()))
                .toArray(String[]::new);
        var fields = new TreeSet<String>();
        // The simulated traffic follows the clock, so a list such as measure's remarks is empty at some moments.
        Await.until("every field has been printed", () -> {
            fields.addAll(Release.fieldsOf(Run.rdmawatch(arguments).out()));
            return fields.containsAll(command.lines()) || !fields.contains(".remarks array");
        });

        assertThat(fields).containsAll(command.lines());
    }

    static List<Release.Section> agents() throws IOException {
        return Release.sections("metrics.txt");
    }

    @ParameterizedTest
    @MethodSource("agents")
    void anAgentPublishesEverySeriesAndNoNewOneUnderAnotherToolsName(Release.Section command) throws Exception {
        try (RunningAgent agent = RunningAgent.inThisJvm(command.arguments())) {
            awaitAll(command, () -> seriesIn(agent.get("/metrics").body()));

            assertThat(seriesIn(agent.get("/metrics").body()))
                    .filteredOn(series -> !series.startsWith("rdmawatch_"))
                    .isSubsetOf(command.lines());
        }
    }

    @Test
    void everyRouteGivesEveryField() throws Exception {
        List<Release.Section> sections = Release.sections("routes.txt");
        try (RunningAgent agent = RunningAgent.inThisJvm(sections.getFirst().arguments())) {
            for (Release.Section route : sections.subList(1, sections.size())) {
                String[] request = route.heading().split(" ", 2);
                String url = agent.url() + request[1];
                awaitAll(
                        route, () -> Release.fieldsOf(Http.send(request[0], url).body()));
            }
        }
    }

    /** Findings and rates need a few polls. */
    private static void awaitAll(Release.Section wanted, Callable<Set<String>> found) throws Exception {
        assertThat(wanted.lines()).isNotEmpty();
        try {
            Await.until(wanted.heading(), () -> found.call().containsAll(wanted.lines()));
        } catch (AssertionError _) {
            assertThat(found.call()).as(wanted.heading()).containsAll(wanted.lines());
        }
    }

    private static Set<String> seriesIn(String text) {
        var types = new HashMap<String, String>();
        Pattern.compile("# TYPE (\\S+) (\\S+)")
                .matcher(text)
                .results()
                .forEach(type -> types.put(type.group(1), type.group(2)));
        return SAMPLE.matcher(text)
                .results()
                .map(sample -> (sample.group(1) + " " + types.get(sample.group(1)) + " "
                                + LABEL.matcher(Objects.toString(sample.group(2), ""))
                                        .results()
                                        .map(label -> label.group(1))
                                        .sorted()
                                        .collect(Collectors.joining(",")))
                        .strip())
                .collect(Collectors.toSet());
    }
}
