package io.rdmawatch.cli;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.agent.Failures;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.Version;
import io.rdmawatch.cli.command.QuickCheck;
import io.rdmawatch.cli.command.Subcommand;
import io.rdmawatch.cli.command.Subcommands;
import io.rdmawatch.cli.config.Arguments;
import io.rdmawatch.model.Spelling;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.log.LogProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Picks the command, binds its flags, runs it and turns any failure into one line and an exit code. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Invocation invocation = Invocation.ofThisProcess();
        int exitCode = run(List.of(args), invocation);
        invocation.out().flush();
        if (exitCode != 0) {
            System.exit(exitCode);
        }
        Thread exit = new LateExit();
        exit.setDaemon(true);
        exit.start();
    }

    /**
     * {@code System.exit} first opens every jar, in search of a logger. Returning from {@code main} saves up to 0.1 s of CPU time, and this ends the
     * process if some library's thread keeps it alive.
     */
    private static final class LateExit extends Thread {
        private static final long AFTER_MILLIS = 100;

        @Override
        public void run() {
            try {
                sleep(AFTER_MILLIS);
            } catch (InterruptedException _) {
                interrupt();
            }
            System.exit(0);
        }
    }

    public static int run(List<String> args, Invocation invocation) {
        String word = args.isEmpty() ? "" : args.getFirst();
        OptionalInt quick =
                word.equals("check") ? QuickCheck.run(args.subList(1, args.size()), invocation) : OptionalInt.empty();
        if (quick.isPresent()) {
            return quick.getAsInt();
        }
        Optional<Subcommands> command = Subcommands.named(word);
        if (command.isPresent()) {
            return run(command.get().create(), args.subList(1, args.size()), invocation);
        }
        return switch (word) {
            case "" -> {
                overview().usage(invocation.err());
                yield Subcommand.MISUSED;
            }
            case "help", "--help", "-h" -> {
                if (args.size() > 1) {
                    yield run(List.of(args.get(1), "--help"), invocation);
                }
                overview().usage(invocation.out());
                yield 0;
            }
            case "--version", "-V" -> {
                Stream.of(new Version().getVersion()).forEach(invocation.out()::println);
                yield 0;
            }
            default -> {
                List<String> words = Stream.of(Subcommands.values())
                        .map(Subcommands::wireName)
                        .toList();
                invocation.tell(
                        word.startsWith("-")
                                ? "the command comes before its flags, as in 'rdmawatch serve " + word
                                        + "'; see 'rdmawatch --help'"
                                : "unknown command '" + word + "'; "
                                        + Spelling.hint(word, words, "see 'rdmawatch --help'"));
                yield Subcommand.MISUSED;
            }
        };
    }

    public static int run(Subcommand command, List<String> args, Invocation invocation) {
        CommandLine parser = command.parser();
        parser.setCommandName("rdmawatch " + parser.getCommandName());
        var arguments = new Arguments(parser.getCommandSpec(), Subcommands::specs, invocation);
        try {
            try {
                parser.parseArgs(arguments.resolve(args, command.onlyTyped()).toArray(String[]::new));
            } catch (ParameterException e) {
                throw new MisuseException(arguments.explain(e));
            }
            if (parser.isUsageHelpRequested()) {
                parser.usage(invocation.out());
                return 0;
            }
            if (parser.isVersionHelpRequested()) {
                parser.printVersionHelp(invocation.out());
                return 0;
            }
            LogProvider.configure(command.logLevel, command.logFormat, invocation.err());
            return command.run(invocation);
        } catch (MisuseException e) {
            return command.misused(invocation, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return command.failed(invocation, describe(e));
        } catch (UncheckedIOException e) {
            return command.failed(invocation, describe(requireNonNull(e.getCause())));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return command.failed(invocation, "interrupted");
        } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError e) {
            return command.failed(invocation, Failures.describe(e));
        }
    }

    /** The program with all its commands, for help, manual pages and completion. */
    public static CommandLine overview() {
        CommandSpec program = CommandSpec.create()
                .name("rdmawatch")
                .versionProvider(new Version())
                .mixinStandardHelpOptions(true);
        program.usageMessage()
                .description("One agent for RDMA networks: InfiniBand, RoCE and AWS EFA.", "")
                .footer("", "Start with 'rdmawatch demo'. 'rdmawatch COMMAND --help' lists a command's flags.");
        var overview = new CommandLine(program);
        for (Subcommands command : Subcommands.values()) {
            overview.addSubcommand(command.wireName(), command.create().parser());
        }
        return overview;
    }

    private static String describe(IOException failure) {
        String where =
                failure instanceof FileSystemException named && named.getFile() != null ? named.getFile() + ": " : "";
        return where + FileProblem.of(failure);
    }
}
