package io.rdmawatch.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The Dockerfile's last stage, followed without a container engine. This machine stands in for the base image and its
 * Debian packages.
 */
final class Image implements AutoCloseable {
    final PrivateRoot root;
    private final List<String> lines =
            Files.readString(Path.of("Dockerfile")).replace("\\\n", "").lines().toList();

    Image(Path folder) throws Exception {
        root = new PrivateRoot(folder);
        String[] add = only("ADD")
                .replace("target/dist", "/dist")
                .replace("${TARGETARCH}", Dist.bash("dpkg --print-architecture").strip())
                .split(" ", -1);
        String[] copy = only("COPY").split(" ", -1);
        root.bash("mkdir %2$s; tar xf %1$s -C %2$s; cp -a %3$s. %4$s; rm -r %2$s"
                .formatted(add[0], add[1], copy[1], copy[2]));
        for (String step :
                all("RUN").filter(step -> !step.startsWith("apt-get")).toList()) {
            root.bash(step);
        }
        // A volume starts as the folder that it covers, and stays writable.
        root.bash("mount --bind %1$s %1$s".formatted(only("VOLUME")));
    }

    /** The entry point with these arguments, or the image's own, as the image's user and on a free loopback port. */
    ProcessBuilder run(String... arguments) {
        List<String> command = Stream.concat(
                        entryPoint().stream(), arguments.length == 0 ? words("CMD").stream() : Stream.of(arguments))
                .toList();
        return container(only("USER"), List.of(), Map.of("RDMAWATCH_WEB_LISTEN_ADDRESS", "127.0.0.1:0"), command);
    }

    List<String> entryPoint() {
        return words("ENTRYPOINT");
    }

    /** A command as {@code UID:GID}, with no capability but these. */
    ProcessBuilder container(
            String user, List<String> capabilities, Map<String, String> variables, List<String> command) {
        var environment = new HashMap<String, String>();
        all("ENV").map(pair -> pair.split("=", 2)).forEach(pair -> environment.put(pair[0], pair[1]));
        environment.putAll(variables);
        String kept = capabilities.stream()
                .map(name -> ",+" + name.toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
        String[] ids = user.split(":", -1);
        Stream<String> confined = Stream.of(
                "setpriv",
                "--reuid=" + ids[0],
                "--regid=" + ids[1],
                "--clear-groups",
                "--no-new-privs",
                "--inh-caps=-all",
                "--bounding-set=-all" + kept);
        return root.command(
                "0:0", environment, Stream.concat(confined, command.stream()).toList());
    }

    private List<String> words(String instruction) {
        return JsonMapper.shared()
                .readTree(only(instruction))
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private String only(String instruction) {
        List<String> found = all(instruction).toList();
        assertThat(found).as(instruction).hasSize(1);
        return found.getFirst();
    }

    private Stream<String> all(String instruction) {
        return lines.stream()
                .filter(line -> line.startsWith(instruction + " "))
                .map(line -> line.substring(instruction.length() + 1));
    }

    @Override
    public void close() throws IOException {
        root.close();
    }
}
