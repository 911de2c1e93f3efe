package io.rdmawatch.cli;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every command, in the order of the help text. Only the one that runs is examined, which keeps start-up short. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers are constructors.
enum Commands {
    SERVE(ServeCommand::new),
    DEMO(DemoCommand::new),
    METRICS(MetricsCommand::new),
    CHECK(CheckCommand::new),
    STATUS(StatusCommand::new),
    TOP(TopCommand::new),
    MEASURE(MeasureCommand::new),
    LINKS(LinksCommand::new),
    EVENTS(EventsCommand::new),
    SNAPSHOT(SnapshotCommand::new),
    DIFF(DiffCommand::new),
    FLOWS(FlowsCommand::new),
    DOCTOR(DoctorCommand::new),
    INFINIBAND_EXPORTER(InfinibandExporterCommand::new);

    private final Supplier<Subcommand> constructor;

    Commands(Supplier<Subcommand> constructor) {
        this.constructor = constructor;
    }

    /** What the operator types. */
    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Subcommand create() {
        return constructor.get();
    }

    static Optional<Commands> named(String word) {
        return Stream.of(values())
                .filter(command -> command.word().equals(word))
                .findFirst();
    }
}
