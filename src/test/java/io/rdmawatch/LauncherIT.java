package io.rdmawatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    @TempDir
    Path folder;

    /** JUnit would warn of each link that it deletes. */
    @AfterEach
    void removeLinks() throws Exception {
        Run.program(new ProcessBuilder("find", folder.toString(), "-type", "l", "-delete"));
    }

    @Test
    void itRunsFromAnyFolderThroughALinkWithAnOlderJavaHome() throws Exception {
        Path link = Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("my bin")).resolve("rw"),
                Path.of("rdmawatch").toAbsolutePath());
        var launcher = new ProcessBuilder(link.toString(), "--version").directory(folder.toFile());
        launcher.environment()
                .put("JAVA_HOME", jdk(folder.resolve("jdks/old"), "17.0.2").toString());
        launcher.environment()
                .put(
                        "JVM_SEARCH_PATH",
                        Path.of(System.getProperty("java.home")).getParent().toString());
        Run run = Run.program(launcher);

        assertThat(run.out()).matches("rdmawatch \\d+\\.\\d+\\.\\d+\n");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void withoutAJdkItSaysInOneLineWhatToInstall() throws Exception {
        Run run = Run.program(bareMachine());

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains("needs a JDK 25 or later; install one");
    }

    @Test
    void withMicromambaItInstallsAJdkIntoTheCacheOnce() throws Exception {
        ProcessBuilder launcher = bareMachine();
        Path calls = folder.resolve("calls");
        Path micromamba = Files.writeString(
                folder.resolve("bin/micromamba"), """
                #!/bin/sh
                echo "$*" >>'%s'
                mkdir -p "$5/lib" && ln -s '%s' "$5/lib/jvm"
                """.formatted(calls, System.getProperty("java.home")));
        Files.setPosixFilePermissions(micromamba, PosixFilePermissions.fromString("rwx------"));

        assertThat(Run.program(launcher).out()).startsWith("rdmawatch ");
        assertThat(Run.program(launcher).out()).startsWith("rdmawatch ");
        assertThat(Files.readAllLines(calls))
                .singleElement()
                .asString()
                .contains(folder + "/cache/rdmawatch/jdk", "--channel conda-forge openjdk=25");
    }

    /** The launcher with the usual commands, but no Java and no micromamba. */
    private ProcessBuilder bareMachine() throws Exception {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Run linked = Run.program(new ProcessBuilder("sh", "-c", "ln -s /usr/bin/* . && rm -f java javac micromamba")
                .directory(bin.toFile()));
        assertThat(linked.exitCode()).as(linked.err()).isZero();
        ProcessBuilder launcher = Run.launcher("--version");
        launcher.environment().remove("JAVA_HOME");
        launcher.environment()
                .putAll(Map.of(
                        "PATH",
                        bin.toString(),
                        "JVM_SEARCH_PATH",
                        folder.toString(),
                        "XDG_CACHE_HOME",
                        folder + "/cache"));
        return launcher;
    }

    private static Path jdk(Path home, String version) throws IOException {
        Files.createSymbolicLink(Files.createDirectories(home.resolve("bin")).resolve("javac"), Path.of("/bin/false"));
        Files.writeString(home.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
        return home;
    }
}
