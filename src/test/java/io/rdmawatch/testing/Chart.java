package io.rdmawatch.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The chart as conda-forge's helm renders it, in the namespace {@code watch}. */
public record Chart(String text) {
    public static final String SOURCE = "charts/rdmawatch";

    public static Chart render(String... flags) throws Exception {
        Run helm = Run.program(template(SOURCE, flags));
        assertThat(helm.exitCode()).as(helm.err()).isZero();
        return new Chart(helm.out());
    }

    public static ProcessBuilder template(String chart, String... flags) {
        ProcessBuilder helm = helm("template", "rdmawatch", chart, "--namespace=watch");
        helm.command().addAll(List.of(flags));
        return helm;
    }

    public static ProcessBuilder helm(String... arguments) {
        var helm = new ProcessBuilder(Conda.program("kubernetes-helm", "helm").toString());
        helm.command().addAll(List.of(arguments));
        // No real cluster, whoever runs the tests.
        helm.environment().keySet().removeIf(name -> name.startsWith("HELM_") || name.startsWith("KUBERNETES_"));
        helm.environment().put("KUBECONFIG", "/dev/null");
        return helm;
    }

    public List<JsonNode> objects() {
        var objects = new ArrayList<JsonNode>();
        for (Object document : new Load(LoadSettings.builder().build()).loadAllFromString(text)) {
            if (document != null) {
                objects.add(JsonMapper.shared().valueToTree(document));
            }
        }
        return objects;
    }

    public JsonNode object(String kind, String name) {
        return objects().stream()
                .filter(object -> object.path("kind").asString().equals(kind)
                        && object.at("/metadata/name").asString().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind + " " + name));
    }

    public JsonNode nodePod() {
        return object("DaemonSet", "rdmawatch-node").at("/spec/template/spec");
    }
}
