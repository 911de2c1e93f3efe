package io.rdmawatch.cli.config;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.model.Spelling;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Merges the command line, the environment and the config file, in that order of rank, into one list for picocli. */
public final class Arguments {
    public static final String CONFIG_FLAG = "--config.file";

    private static final int MAX_ARGUMENT_FILE_BYTES = 1 << 20;

    private final CommandSpec command;
    private final Supplier<Stream<CommandSpec>> allCommands;
    private final Settings settings;
    private final Map<String, Setting> settingsByFlag = new LinkedHashMap<>();

    public Arguments(CommandSpec command, Supplier<Stream<CommandSpec>> allCommands, Invocation invocation) {
        this.settings = new Settings(command, allCommands, invocation);
        this.command = command;
        this.allCommands = allCommands;
    }

    /** The flags in {@code onlyTyped} are taken from the command line alone. */
    public List<String> resolve(List<String> typed, Set<String> onlyTyped) {
        int end = typed.contains("--") ? typed.indexOf("--") : typed.size();
        List<String> flags = typed.subList(0, end).stream()
                .flatMap(Arguments::expandFile)
                .map(this::withExplicitSwitch)
                .toList();
        for (String alone : List.of("--help", "-h", "--version", "-V")) {
            if (flags.contains(alone)) {
                return List.of(alone);
            }
        }

        settings.fromEnvironment().forEach(setting -> settingsByFlag.put(setting.flag(), setting));
        configFile(flags)
                .map(settings::fromFile)
                .orElse(List.of())
                .forEach(setting -> settingsByFlag.putIfAbsent(setting.flag(), setting));
        flags.forEach(argument -> settingsByFlag.remove(nameIn(argument)));

        settingsByFlag.keySet().removeAll(onlyTyped);
        var merged = new ArrayList<String>();
        settingsByFlag.values().forEach(setting -> merged.addAll(asArguments(setting)));
        merged.addAll(flags);
        merged.addAll(typed.subList(end, typed.size()));
        return merged;
    }

    /** Words picocli's error, with the nearest right flag or the place where a wrong value was written. */
    public String explain(ParameterException warning) {
        if (warning instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String stray = unmatched.getUnmatched().getFirst();
            return stray.startsWith("-")
                    ? explainUnknown(nameIn(stray))
                    : "unexpected argument '" + stray + "'; see '" + command.name() + " --help'";
        }
        String message = String.valueOf(warning.getMessage())
                .replaceFirst("^Invalid value for option '([^']*)'( \\([^)]*\\))?", "$1")
                .replaceFirst("^Invalid value for positional parameter at index \\S+ \\((\\w+)\\)", "$1")
                .replaceFirst("is not an? (int|long)$", "is not a whole number")
                .replaceFirst("is not a double$", "is not a number");
        Setting setting =
                warning.getArgSpec() instanceof OptionSpec option ? settingsByFlag.get(option.longestName()) : null;
        return setting == null ? message : setting.origin() + ": " + message;
    }

    private String explainUnknown(String flag) {
        String key = flag.replaceFirst("^-+(no-)?", "");
        String owners = allCommands
                .get()
                .filter(other -> other.optionsMap().containsKey("--" + key))
                .map(other -> "'" + other.name() + "'")
                .collect(Collectors.joining(", "));
        if (!owners.isEmpty() && !command.optionsMap().containsKey("--" + key)) {
            return flag + " is not a flag of '" + command.name().replaceFirst("^rdmawatch ", "") + "'; it belongs to "
                    + owners;
        }
        List<String> keys = command.options().stream()
                .map(option -> option.longestName().substring(2))
                .toList();
        return "unknown flag " + flag + "; "
                + Spelling.near(key, keys)
                        .map(name -> "did you mean --" + name + "?")
                        .orElse("see '" + command.name() + " --help'");
    }

    private Optional<Path> configFile(List<String> flags) {
        for (int i = flags.size() - 1; i >= 0; i--) {
            if (flags.get(i).startsWith(CONFIG_FLAG + "=")) {
                return Optional.of(Path.of(flags.get(i).substring(CONFIG_FLAG.length() + 1)));
            }
            if (flags.get(i).equals(CONFIG_FLAG) && i + 1 < flags.size()) {
                return Optional.of(Path.of(flags.get(i + 1)));
            }
        }
        return Optional.ofNullable(settingsByFlag.get(CONFIG_FLAG))
                .map(setting -> Path.of(setting.values().getFirst()));
    }

    private List<String> asArguments(Setting setting) {
        OptionSpec option = command.findOption(setting.flag());
        if (!option.isMultiValue() && setting.values().size() != 1) {
            throw new MisuseException(setting.origin() + ": '" + setting.key()
                    + "' takes exactly one value; give one or remove the line");
        }
        return setting.values().stream()
                .map(value -> isSwitch(setting.flag())
                        ? switchTo(setting.flag(), value, setting.origin() + ": ")
                        : setting.flag() + "=" + value)
                .toList();
    }

    /** Spells {@code --name} and {@code --no-name} with their value, since picocli's bare switch flips the default. */
    private String withExplicitSwitch(String argument) {
        String name = nameIn(argument);
        if (isSwitch(name)) {
            return switchTo(name, argument.equals(name) ? "true" : argument.substring(name.length() + 1), "");
        }
        if (argument.startsWith("--no-") && isSwitch("--" + argument.substring(5))) {
            return "--" + argument.substring(5) + "=false";
        }
        return argument;
    }

    private boolean isSwitch(String flag) {
        OptionSpec option = command.optionsMap().get(flag);
        return option != null && option.typeInfo().isBoolean() && !option.usageHelp() && !option.versionHelp();
    }

    private static String switchTo(String flag, String value, String origin) {
        return flag + "="
                + Parsers.truth(value)
                        .orElseThrow(() ->
                                new MisuseException(origin + flag + ": '" + value + "' is neither true nor false"));
    }

    private static String nameIn(String argument) {
        int equals = argument.indexOf('=');
        return equals < 0 ? argument : argument.substring(0, equals);
    }

    /** {@code @FILE} as kingpin reads it: one argument a line, with {@code #} comments. */
    private static Stream<String> expandFile(String argument) {
        if (!argument.startsWith("@") || argument.length() == 1) {
            return Stream.of(argument);
        }
        try {
            return TextFile.read(Path.of(argument.substring(1)), MAX_ARGUMENT_FILE_BYTES)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .flatMap(line ->
                            line.matches("--[a-z0-9.-]+\\s.*") ? Stream.of(line.split("\\s+", 2)) : Stream.of(line));
        } catch (IOException e) {
            throw new MisuseException("cannot read the arguments in " + argument + ": " + FileProblem.of(e));
        }
    }
}
