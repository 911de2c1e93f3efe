package io.rdmawatch.cli;

import io.rdmawatch.source.fabric.commands.CommandRunner;
import io.rdmawatch.source.fabric.commands.Tool;
import io.rdmawatch.source.fabric.umad.PortChoice;
import io.rdmawatch.source.fabric.umad.UmadTransport;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The outside commands, under infiniband_exporter's flags, and when they stand in for our own datagrams. */
final class CommandOptions {
    private static final int MOST_AT_ONCE = 1024;

    enum Backend {
        AUTO,
        NATIVE,
        COMMANDS
    }

    @Option(
            names = "--fabric.backend",
            paramLabel = "BACKEND",
            defaultValue = "auto",
            description = "native sends our own datagrams; commands runs ibnetdiscover and perfquery. auto is native,"
                    + " unless --sudo or a command's .path is given or libibumad is missing.")
    Backend backend;

    @Option(names = "--sudo", description = "Run the commands through sudo.")
    boolean sudo;

    @Option(names = "--ibnetdiscover.path", paramLabel = "FILE", description = "Without it: ibnetdiscover.")
    String ibnetdiscoverPath = "";

    @Option(
            names = "--ibnetdiscover.timeout",
            paramLabel = "DURATION",
            defaultValue = "20s",
            description = "When ibnetdiscover is ended.")
    Duration ibnetdiscoverTimeout;

    @Option(names = "--perfquery.path", paramLabel = "FILE", description = "Without it: perfquery.")
    String perfqueryPath = "";

    @Option(
            names = "--perfquery.timeout",
            paramLabel = "DURATION",
            defaultValue = "5s",
            description = "When one run of perfquery is ended.")
    Duration perfqueryTimeout;

    @Option(
            names = "--perfquery.max-concurrent",
            paramLabel = "N",
            defaultValue = "1",
            description = "How many of perfquery run at once.")
    int perfqueryAtOnce;

    @Option(names = "--ibswinfo.path", paramLabel = "FILE", description = "Without it: ibswinfo.")
    String ibswinfoPath = "";

    @Option(
            names = "--ibswinfo.timeout",
            paramLabel = "DURATION",
            defaultValue = "10s",
            description = "When one run of ibswinfo is ended.")
    Duration ibswinfoTimeout;

    @Option(
            names = "--ibswinfo.max-concurrent",
            paramLabel = "N",
            defaultValue = "1",
            description = "How many of ibswinfo run at once.")
    int ibswinfoAtOnce;

    boolean areTheBackend() {
        return areAskedFor() || (backend == Backend.AUTO && !UmadTransport.isLibraryInstalled());
    }

    /** By a flag, and not for want of libibumad. */
    boolean areAskedFor() {
        return switch (backend) {
            case COMMANDS -> true;
            case NATIVE -> false;
            case AUTO -> sudo || !(ibnetdiscoverPath + perfqueryPath + ibswinfoPath).isEmpty();
        };
    }

    CommandRunner runner(Invocation invocation) {
        return new CommandRunner(sudo, invocation.environment());
    }

    Tool ibnetdiscover(@Nullable PortChoice localPort) {
        return tool("ibnetdiscover", ibnetdiscoverPath, ibnetdiscoverTimeout, 1, localPort);
    }

    Tool perfquery(@Nullable PortChoice localPort) {
        return tool("perfquery", perfqueryPath, perfqueryTimeout, perfqueryAtOnce, localPort);
    }

    Tool ibswinfo(@Nullable PortChoice localPort) {
        return tool("ibswinfo", ibswinfoPath, ibswinfoTimeout, ibswinfoAtOnce, localPort);
    }

    private static Tool tool(String name, String path, Duration timeout, int atOnce, @Nullable PortChoice localPort) {
        Ranges.checkPositive("--" + name + ".timeout", timeout);
        Ranges.check("--" + name + ".max-concurrent", atOnce, 1, MOST_AT_ONCE);
        return new Tool(name, path.isEmpty() ? name : path, timeout, atOnce, localPort);
    }
}
