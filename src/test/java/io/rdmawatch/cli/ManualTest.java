package io.rdmawatch.cli;

import static io.rdmawatch.testing.ManualPage.found;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.cli.command.Subcommands;
import io.rdmawatch.cli.config.Arguments;
import io.rdmawatch.cli.config.Settings;
import io.rdmawatch.testing.ManualPage;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** What the README and the manual name must exist. */
class ManualTest {
    private static final String PAGES = "io.rdmawatch.testing.ManualPage#all";
    private static final Pattern CALL = Pattern.compile(
            "(?:^|[|&;(] *)(?:sudo (?:-u \\S+ )?)?(?:\\w+=\\S* )*(?:\\./|\\S*/bin/)?(rdmawatch [a-z][^|&;>#)]*|infiniband_exporter --[^|&;>#)]*)");
    private static final Pattern WORD = Pattern.compile("((?:'[^']*'|\"[^\"]*\"|\\S)+)");
    private static final Pattern FLAG = Pattern.compile("(?:^|[\\s\\[])(--[a-z][a-z0-9.*-]*)(?![\\w-])");
    private static final Pattern PATH = Pattern.compile(
            "(?:[`\\s]|\\./|/usr/share/rdmawatch/)((?:scripts|integrations|packaging|charts|src)/[\\w./-]*\\w)");
    private static final Pattern VARIABLE = Pattern.compile("(RDMAWATCH_[A-Z_]+)");
    private static final Pattern RECORDING_RULE = Pattern.compile("(rdmawatch:\\w+:\\w+)");
    private static final Pattern METRIC = Pattern.compile(
            "(?<![\\w/-])((?:rdmawatch|node_infiniband|infiniband_(?:switch|hca|exporter))_(?:[a-z*_]|(?<=[a-z])\\d+|(?<=_)\\{[\\w,]*})+)");

    /** Flags of other programs that the prose names on their own. */
    private static final Set<String> FOREIGN_FLAGS = Set.of(
            "--no-collector.infiniband",
            "--collector.ethtool",
            "--collector.infiniband.device-include",
            "--collector.infiniband.device-exclude",
            "--listen-address",
            "--infiniband-expected-port-states",
            "--infiniband-exclude-devices",
            "--infiniband-class-root-dir",
            "--config.custom-plugin-monitor",
            "--tmpfs");

    private static final Map<String, CommandLine> COMMANDS = Main.overview().getSubcommands();

    @ParameterizedTest
    @MethodSource(PAGES)
    void relativeLinksLeadToAFileAndItsHeading(ManualPage page) {
        assertThat(page.links()).filteredOn(link -> !link.contains("://")).allSatisfy(link -> {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(ManualPage.read(target).anchors()).contains(parts[1]);
            }
        });
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void pathsInTheRepositoryExist(ManualPage page) {
        assertThat(found(PATH, page.text()))
                .allSatisfy(each -> assertThat(Path.of(each)).exists());
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void commandLinesParse(ManualPage page) {
        assertParse(page.typedLines());
    }

    @Test
    void theHelpOfEveryCommandHasExamplesThatParse() {
        COMMANDS.forEach((name, command) -> {
            List<String> examples =
                    List.of(command.getCommandSpec().usageMessage().footer());
            assertThat(callsIn(examples))
                    .map(List::getFirst)
                    .hasSizeBetween(1, 3)
                    .containsOnly(name);
            assertParse(examples);
        });
    }

    private static void assertParse(List<String> lines) {
        assertThat(callsIn(lines)).allSatisfy(words -> {
            assertThat(COMMANDS).containsKey(words.getFirst());
            CommandLine parser =
                    Subcommands.named(words.getFirst()).orElseThrow().create().parser();
            List<String> flags = withoutConfigFile(words.subList(1, words.size()));
            Run.capture(Map.of(), new byte[0], invocation -> {
                parser.parseArgs(new Arguments(parser.getCommandSpec(), Subcommands::specs, invocation)
                        .resolve(flags, Set.of())
                        .toArray(String[]::new));
                return 0;
            });
        });
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void commandsInTheProseHaveTheFlagsThatItGivesThem(ManualPage page) {
        List<String> spans = page.spans().stream()
                .map(span -> COMMANDS.containsKey(span.split(" ", 2)[0]) ? "rdmawatch " + span : span)
                .toList();
        assertThat(callsIn(spans)).allSatisfy(words -> {
            assertThat(COMMANDS).containsKey(words.getFirst());
            CommandSpec command = COMMANDS.get(words.getFirst()).getCommandSpec();
            assertThat(found(FLAG, String.join(" ", words))).allMatch(flag -> has(command, flag));
        });
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void flagsAndVariablesInTheProseExist(ManualPage page) {
        assertThat(page.spans().stream()
                        .filter(span -> span.startsWith("--"))
                        .flatMap(span -> found(FLAG, span).stream()))
                .allMatch(flag -> FOREIGN_FLAGS.contains(flag)
                        || COMMANDS.values().stream().anyMatch(command -> has(command.getCommandSpec(), flag)));
        var variables = new HashSet<>(Set.of("RDMAWATCH_JAVA_OPTS"));
        COMMANDS.values()
                .forEach(command -> command.getCommandSpec()
                        .options()
                        .forEach(option -> variables.add(
                                Settings.variableOf(option.longestName().substring(2)))));
        assertThat(found(VARIABLE, page.text())).allMatch(variables::contains);
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void metricsAreInTheReferenceOrTheRules(ManualPage page) throws IOException {
        assertKnownMetrics(page.text());
        String rules = Files.readString(Path.of("integrations/prometheus/rdmawatch.rules.yml"));
        assertThat(found(RECORDING_RULE, page.text())).allMatch(name -> rules.contains("record: " + name + "\n"));
    }

    @Test
    void theRulesNameOnlyMetricsThatExist() throws IOException {
        assertKnownMetrics(Files.readString(Path.of("integrations/prometheus/rdmawatch.rules.yml")));
    }

    @Test
    void routesAreServed() throws Exception {
        var routes = new TreeSet<String>();
        for (ManualPage page : ManualPage.all()) {
            routes.addAll(found(
                    Pattern.compile("(?:[`\\s]|:9315)(/(?:api/v1/|v1/|metrics|healthz)[\\w./-]*)(?![\\w./*-])"),
                    page.text()));
        }
        routes.removeIf(route -> route.endsWith("/"));
        assertThat(routes).contains("/metrics", "/v1/states");
        try (var agent = RunningAgent.inThisJvm("demo", "--simulate.hosts=8")) {
            assertThat(agent.get("/v1/none").body()).contains("no such path");
            assertThat(routes)
                    .allSatisfy(route -> assertThat(agent.get(route).body()).doesNotContain("no such path"));
        }
    }

    @Test
    void everyCommandIsShownSomewhere() throws IOException {
        assertThat(ManualPage.all().stream()
                        .flatMap(page -> Stream.of(page.typedLines(), page.spans()))
                        .flatMap(lines -> callsIn(lines).stream())
                        .map(List::getFirst))
                .containsAll(COMMANDS.keySet());
    }

    /** The checks above pass on a page where their pattern finds nothing, so each must find something in the manual. */
    @Test
    void everyPatternFindsItsKindInTheManual() throws IOException {
        List<ManualPage> pages = ManualPage.all();
        String text = pages.stream().map(ManualPage::text).collect(Collectors.joining("\n"));
        List<String> spans =
                pages.stream().flatMap(page -> page.spans().stream()).toList();

        assertThat(pages.stream().flatMap(page -> page.links().stream())).contains("health.md#the-default-rules");
        assertThat(found(PATH, text)).contains("scripts/bench");
        assertThat(callsIn(pages.stream()
                        .flatMap(page -> page.typedLines().stream())
                        .toList()))
                .contains(List.of("check"));
        assertThat(spans.stream().flatMap(span -> found(FLAG, span).stream())).contains("--health.threshold");
        assertThat(found(VARIABLE, text)).contains("RDMAWATCH_JAVA_OPTS");
        assertThat(found(METRIC, text)).contains("rdmawatch_build_info");
        assertThat(found(RECORDING_RULE, text)).isNotEmpty();
    }

    private static void assertKnownMetrics(String text) throws IOException {
        List<String> known =
                found(Pattern.compile("(?m)^\\| `(\\w+)` \\|"), Files.readString(Path.of("docs/metrics.md")));
        assertThat(found(METRIC, text).stream().flatMap(ManualTest::expanded))
                .allMatch(name -> known.stream()
                        .anyMatch(each ->
                                each.matches(name.replaceFirst("_$", "_*").replace("*", ".*"))));
    }

    /** Braces after an underscore are alternatives, as in a shell. */
    private static Stream<String> expanded(String name) {
        Matcher braces = Pattern.compile("\\{([\\w,]*)}").matcher(name);
        return braces.find()
                ? Stream.of(braces.group(1).split(",", -1))
                        .flatMap(choice ->
                                expanded(name.substring(0, braces.start()) + choice + name.substring(braces.end())))
                : Stream.of(name);
    }

    /** Each call of rdmawatch as its words, from the command's name on. */
    private static List<List<String>> callsIn(List<String> lines) {
        return lines.stream()
                .flatMap(line -> found(CALL, line).stream())
                .map(call -> call.replaceFirst("^rdmawatch ", "")
                        .replaceFirst("^infiniband_exporter", "infiniband-exporter"))
                .map(call -> found(WORD, call).stream()
                        .map(word -> word.replaceAll("['\"]", "").replaceAll("\\$\\w+", "value"))
                        .toList())
                .toList();
    }

    /** The file is the reader's own. */
    private static List<String> withoutConfigFile(List<String> words) {
        var rest = new ArrayList<>(words);
        int flag = rest.indexOf(Arguments.CONFIG_FLAG);
        if (flag >= 0) {
            rest.subList(flag, flag + 2).clear();
        }
        return rest;
    }

    private static boolean has(CommandSpec command, String flag) {
        String pattern = flag.replaceFirst("^--no-", "--").replace(".", "\\.").replace("*", ".*");
        return command.optionsMap().keySet().stream().anyMatch(name -> name.matches(pattern));
    }
}
