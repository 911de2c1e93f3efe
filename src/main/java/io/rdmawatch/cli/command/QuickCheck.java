package io.rdmawatch.cli.command;

import io.rdmawatch.agent.NodeCheck;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.cli.config.Settings;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.WireName;
import io.rdmawatch.platform.log.LogFormat;
import io.rdmawatch.platform.log.LogLevel;
import io.rdmawatch.platform.log.LogProvider;
import io.rdmawatch.store.History;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A plain {@code check} beside a running agent, which schedulers run every minute on every node. It needs nothing but the stored
 * verdict, and building the parser of all flags would more than double its time. Anything else takes the usual way.
 */
public final class QuickCheck {
    /** The agent's verdict does not depend on where this command would find sysfs. */
    private static final List<String> FLAGS = List.of("format", "state.dir", "path.sysfs");

    private QuickCheck() {}

    /** The exit code, or empty if it has done nothing. */
    public static OptionalInt run(List<String> args, Invocation invocation) {
        Map<String, String> flags = plainFlags(args, invocation.environment()).orElse(null);
        CheckCommand.Format format = flags == null
                ? null
                : WireName.parse(CheckCommand.Format.class, flags.getOrDefault("format", "text"))
                        .orElse(null);
        if (flags == null || format == null) {
            return OptionalInt.empty();
        }
        LogProvider.configure(LogLevel.INFO, LogFormat.LOGFMT, invocation.err());
        String folder = flags.get("state.dir");
        try (var state = StateDirectory.open(
                new StateDirectory.Settings(folder == null ? null : Path.of(folder), History.Bounds.DEFAULT),
                false,
                invocation.environment())) {
            NodeCheck.Result result = NodeCheck.ofRunningAgent(
                            state.nodeStore(HealthRules.DEFAULT, Duration.ZERO), Instant.now())
                    .orElse(null);
            if (result == null) {
                return OptionalInt.empty();
            }
            var check = new CheckCommand();
            check.format = format;
            return OptionalInt.of(check.report(result, result.verdict(), invocation));
        } catch (IOException | InterruptedException | RuntimeException _) {
            // The usual way meets the same failure, and reports it in the format that was asked for.
            return OptionalInt.empty();
        }
    }

    private static Optional<Map<String, String>> plainFlags(List<String> args, Map<String, String> environment) {
        var flags = new HashMap<String, String>();
        var variables = new HashMap<>(environment);
        variables.remove("RDMAWATCH_JAVA_OPTS");
        for (String flag : FLAGS) {
            String value = variables.remove(Settings.variableOf(flag));
            if (value != null) {
                flags.put(flag, value);
            }
        }
        for (Iterator<String> words = args.iterator(); words.hasNext(); ) {
            String[] parts = words.next().split("=", 2);
            if (!parts[0].startsWith("--") || !FLAGS.contains(parts[0].substring(2))) {
                return Optional.empty();
            }
            flags.put(parts[0].substring(2), parts.length == 2 ? parts[1] : words.hasNext() ? words.next() : "");
        }
        boolean plain = variables.keySet().stream().noneMatch(name -> name.startsWith("RDMAWATCH_"))
                && flags.values().stream()
                        .noneMatch(value -> value.isEmpty() || value.startsWith("-") || value.startsWith("@"));
        return plain ? Optional.of(flags) : Optional.empty();
    }
}
