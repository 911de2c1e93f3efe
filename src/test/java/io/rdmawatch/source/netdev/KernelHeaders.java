package io.rdmawatch.source.netdev;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.ToolCache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Compiles C against the headers of a recent kernel. This machine's own may be older than what rdmawatch asks. */
final class KernelHeaders {
    private KernelHeaders() {}

    static Path compile(Path source, Path output, String... flags) throws Exception {
        Path installed = ToolCache.folder().resolve("conda/kernel-headers_linux-64");
        assertThat(installed).as("run scripts/test once, which installs it").isDirectory();
        Path include = installed.resolve("x86_64-conda-linux-gnu/sysroot/usr/include");
        var gcc = new ProcessBuilder(
                "gcc", "-Wall", "-Werror", "-isystem", include.toString(), "-o", output.toString(), source.toString());
        gcc.command().addAll(List.of(flags));
        Run run = Run.program(gcc);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return output;
    }

    /** The value of each C expression. */
    static List<Integer> evaluate(List<String> expressions, Path folder) throws Exception {
        var source = new StringBuilder();
        Stream.of(
                        "errno",
                        "stddef",
                        "stdio",
                        "sys/socket",
                        "linux/if",
                        "linux/sockios",
                        "linux/dcbnl",
                        "linux/ethtool_netlink",
                        "linux/genetlink",
                        "linux/rtnetlink")
                .forEach(header -> source.append("#include <" + header + ".h>\n"));
        source.append("int main(void) {\n");
        expressions.forEach(each -> source.append("  printf(\"%d\\n\", (int)(" + each + "));\n"));
        Path program = compile(Files.writeString(folder.resolve("values.c"), source + "}\n"), folder.resolve("values"));
        return Run.program(new ProcessBuilder(program.toString()))
                .out()
                .lines()
                .map(Integer::valueOf)
                .toList();
    }
}
