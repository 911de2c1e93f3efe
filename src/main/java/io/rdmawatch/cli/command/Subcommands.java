package io.rdmawatch.cli.command;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Every command, in the order of the help text. Only the one that runs is examined, which keeps start-up short. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers are constructors.
public enum Subcommands {
    SERVE(ServeCommand::new),
    DEMO(DemoCommand::new),
    METRICS(MetricsCommand::new),
    CHECK(CheckCommand::new),
    STATUS(StatusCommand::new),
    TOP(TopCommand::new),
    MEASURE(MeasureCommand::new),
    LINKS(LinksCommand::new),
    EXPLAIN(ExplainCommand::new),
    CABLES(CablesCommand::new),
    VERIFY(VerifyCommand::new),
    TOPOLOGY(TopologyCommand::new),
    DRAIN(DrainCommand::new),
    SILENCE(SilenceCommand::new),
    EVENTS(EventsCommand::new),
    SNAPSHOT(SnapshotCommand::new),
    DIFF(DiffCommand::new),
    FLOWS(FlowsCommand::new),
    DOCTOR(DoctorCommand::new),
    INFINIBAND_EXPORTER(InfinibandExporterCommand::new);

    private final Supplier<Subcommand> constructor;

    Subcommands(Supplier<Subcommand> constructor) {
        this.constructor = constructor;
    }

    /** What the operator types. */
    public String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Subcommand create() {
        return constructor.get();
    }

    public static Optional<Subcommands> named(String word) {
        return Stream.of(values())
                .filter(command -> command.wireName().equals(word))
                .findFirst();
    }

    /** Slow, since it loads every command. */
    public static Stream<CommandSpec> specs() {
        return Stream.of(values()).map(each -> CommandSpec.forAnnotatedObject(each.create()));
    }
}
