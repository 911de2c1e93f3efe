package io.rdmawatch.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One of the Grafana dashboards that we ship, and Grafana's way of filling in variables. */
record Dashboard(String file, JsonNode model) {
    static List<Dashboard> all() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("integrations/grafana"))) {
            return files.sorted()
                    .map(file -> new Dashboard(
                            file.getFileName().toString(), JsonMapper.shared().readTree(file)))
                    .toList();
        }
    }

    List<JsonNode> panels() {
        return model.path("panels").valueStream().toList();
    }

    List<JsonNode> variables() {
        return model.at("/templating/list").valueStream().toList();
    }

    static List<String> queries(JsonNode panel) {
        return panel.path("targets").findValuesAsString("expr");
    }

    static String fill(String query, Map<String, String> values) {
        return Pattern.compile("\\$(\\w+)").matcher(query).replaceAll(variable -> {
            assertThat(values).as(query).containsKey(variable.group(1));
            return Matcher.quoteReplacement(values.get(variable.group(1)));
        });
    }

    @Override
    public String toString() {
        return file;
    }
}
