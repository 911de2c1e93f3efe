package io.rdmawatch.packaging;

import io.rdmawatch.testing.Chart;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Does a kubelet's part for one rendered pod: its volumes, its init container, and its user and capabilities. */
final class Pod implements AutoCloseable {
    static final String NODE = "gpu-1";

    final Image image;
    private final JsonNode spec;

    /** {@code sources} has the folder behind each host path or Secret that is not simply made empty. */
    Pod(Path folder, Chart chart, JsonNode spec, Map<String, Path> sources) throws Exception {
        this.spec = spec;
        image = new Image(folder);
        var script = new StringBuilder();
        for (JsonNode mount : spec.at("/containers/0/volumeMounts")) {
            JsonNode volume = spec.path("volumes")
                    .valueStream()
                    .filter(each -> each.path("name").equals(mount.path("name")))
                    .findFirst()
                    .orElseThrow();
            String target = mount.path("mountPath").asString();
            Path source = sources.get(volume.at("/hostPath/path").asString("")
                    + volume.at("/secret/secretName").asString(""));
            if (volume.has("configMap")) {
                source = writeOut(
                        chart.object("ConfigMap", volume.at("/configMap/name").asString()),
                        folder.resolve("config-map"));
            }
            script.append("mkdir -p ").append(target).append('\n');
            if (source != null) {
                // First, because the folder for /tmp will cover the test's own.
                script.insert(
                        0,
                        "mkdir -p %s; mount --bind -o %s %s %1$s\n"
                                .formatted(target, mount.path("readOnly").asBoolean(false) ? "ro" : "rw", source));
            } else {
                script.append("mount -t tmpfs -o mode=%s volume %s\n"
                        .formatted(volume.has("emptyDir") ? "777" : "755", target));
            }
        }
        image.root.bash(script.toString());
        image.root.makeReadOnly();
        for (JsonNode container : spec.path("initContainers")) {
            Dist.output(run(container, Map.of(), words(container.path("command")), List.of()));
        }
    }

    /** The agent, with the rendered arguments and no others. {@code variables} stand for what its surroundings would give. */
    RunningAgent start(Map<String, String> variables, String... wrapper) throws Exception {
        JsonNode container = spec.at("/containers/0");
        List<String> command = Stream.concat(image.entryPoint().stream(), words(container.path("args")).stream())
                .toList();
        return RunningAgent.launch(run(container, variables, command, List.of(wrapper)));
    }

    private ProcessBuilder run(
            JsonNode container, Map<String, String> more, List<String> command, List<String> wrapper) {
        var variables = new HashMap<>(more);
        container
                .path("env")
                .forEach(variable -> variables.put(
                        variable.path("name").asString(), variable.path("value").asString(NODE)));
        JsonNode security = container.path("securityContext");
        return image.container(
                security.path("runAsUser") + ":" + security.path("runAsGroup"),
                words(security.at("/capabilities/add")),
                variables,
                Stream.concat(wrapper.stream(), command.stream())
                        .map(word -> word.replace("$(NODE_NAME)", variables.getOrDefault("NODE_NAME", "")))
                        .toList());
    }

    private static List<String> words(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).toList();
    }

    static Path writeOut(JsonNode configMap, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Map.Entry<String, JsonNode> file : configMap.path("data").properties()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue().asString());
        }
        return folder;
    }

    @Override
    public void close() throws IOException {
        image.close();
    }
}
