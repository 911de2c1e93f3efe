package io.rdmawatch.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A throwaway copy of this machine, in a mount namespace of its own: all that is written there goes to memory. It has no
 * sysfs and no running systemd. The packages are in {@code /dist}, and a test's folder is at its usual path.
 */
final class PrivateRoot implements AutoCloseable {
    private static final String SET_UP = """
            mount -t tmpfs -o mode=755 layers "$1" && cd "$1" && mkdir upper work root
            mount -t overlay -o lowerdir=/,upperdir=upper,workdir=work overlay root && cd root
            mount -t proc proc proc
            mount -t tmpfs -o mode=755 run run
            mount -t tmpfs -o noexec tmp tmp
            mount -t tmpfs -o mode=755 dev dev && ln -s /proc/self/fd dev/fd
            for device in null zero random urandom; do touch dev/$device && mount --bind /dev/$device dev/$device; done
            mkdir -p dist ".$3" && mount --bind -o ro "$2" dist && mount --bind "$3" ".$3"
            echo "ready $$" && exec cat
            """;

    private final Path layers = Files.createTempDirectory("private-root");
    private final Process holder;
    private final String holderId;

    PrivateRoot(Path folder) throws Exception {
        Dist.build();
        Dist.bash("chmod a+rx \"$1\"", folder);
        holder = new ProcessBuilder(Dist.asRoot(
                        "unshare",
                        "--mount",
                        "--propagation=private",
                        "bash",
                        "-ec",
                        SET_UP.replace(" && ", "; "),
                        "bash",
                        layers.toString(),
                        Dist.FOLDER.toString(),
                        folder.toString()))
                .redirectErrorStream(true)
                .start();
        String said = holder.inputReader(UTF_8).readLine();
        assertThat(said)
                .as("the packages are tested in an overlay mount, which takes root")
                .startsWith("ready ");
        holderId = said.substring("ready ".length());
    }

    /** A command with no variables but these, and a path without Java. The user is {@code NAME:GROUP}. */
    ProcessBuilder command(String user, Map<String, String> variables, List<String> command) {
        var words = new ArrayList<>(Dist.asRoot(
                "nsenter",
                "--target=" + holderId,
                "--mount",
                "chroot",
                "--userspec=" + user,
                layers + "/root",
                "/usr/bin/env",
                "-i",
                "PATH=/usr/sbin:/usr/bin:/sbin:/bin",
                "AWS_EC2_METADATA_SERVICE_ENDPOINT=http://127.0.0.1:9"));
        variables.forEach((name, value) -> words.add(name + "=" + value));
        words.addAll(command);
        return new ProcessBuilder(words);
    }

    /** The output of lines of bash, run as root, which must succeed. */
    String bash(String script) throws Exception {
        return Dist.output(command("0:0", Map.of(), List.of("bash", "-euo", "pipefail", "-c", "exec 2>&1\n" + script)));
    }

    /** From here on, only what is mounted on the root can be written. */
    void makeReadOnly() throws Exception {
        bash("mount -o remount,bind,ro /");
    }

    @Override
    public void close() throws IOException {
        holder.getOutputStream().close();
        holder.onExit().join();
        Files.delete(layers);
    }
}
