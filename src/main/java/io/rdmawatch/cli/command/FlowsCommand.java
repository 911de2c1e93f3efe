package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.cli.options.AwsOptions;
import io.rdmawatch.flows.count.FlowTraffic;
import io.rdmawatch.flows.count.Tally;
import io.rdmawatch.flows.read.FlowReader;
import io.rdmawatch.flows.read.Input;
import io.rdmawatch.flows.read.InputFiles;
import io.rdmawatch.flows.read.Layout;
import io.rdmawatch.flows.read.LogGroup;
import io.rdmawatch.flows.read.Names;
import io.rdmawatch.flows.read.NamesFile;
import io.rdmawatch.flows.read.ReadOptions;
import io.rdmawatch.flows.read.Reading;
import io.rdmawatch.flows.read.RowKind;
import io.rdmawatch.flows.read.TimeRange;
import io.rdmawatch.flows.report.CsvReport;
import io.rdmawatch.flows.report.Grouping;
import io.rdmawatch.flows.report.HtmlReport;
import io.rdmawatch.flows.report.JsonReport;
import io.rdmawatch.flows.report.Report;
import io.rdmawatch.flows.report.TextReport;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.TimeText;
import io.rdmawatch.model.Wording;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.platform.aws.AwsClients;
import io.rdmawatch.platform.aws.AwsSetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "flows",
        footer = {
            "rdmawatch flows --by host --names hosts.csv logs/",
            "rdmawatch flows --log-group efa-flows --since 2h"
        },
        description = "Show who talks to whom over EFA, from VPC flow logs.",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:every input was read",
            "1:nothing could be read",
            "2:wrong flags",
            "4:the result is partial: an input is cut off or unreadable"
        })
final class FlowsCommand extends Subcommand {
    private static final int PARTIAL = 4;
    private static final int FAILURES_NAMED = 20;
    private static final String STANDARD_INPUT = "-";

    enum Format {
        TEXT,
        JSON,
        CSV,
        HTML
    }

    @Parameters(
            paramLabel = "PATH",
            description = "Files and folders of text, gzip, Parquet, JSON or CSV. With - or with none, standard input.")
    List<String> paths = new ArrayList<>();

    @Option(
            names = "--log-group",
            paramLabel = "NAME",
            description = "Read this log group of CloudWatch Logs. May be repeated.")
    List<String> logGroups = new ArrayList<>();

    @Option(
            names = "--record-format",
            paramLabel = "FORMAT",
            description =
                    "The custom format of records without a header, in single quotes: '$${srcaddr} $${dstaddr} $${bytes} ...'.")
    @Nullable
    String recordFormat;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description =
                    "Count records that start at or after this: 2026-03-30T10:00 (UTC), Unix seconds, or 2h for two hours ago.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "TIME", description = "Count records that start before this.")
    @Nullable
    String until;

    @Option(names = "--by", paramLabel = "WHAT", defaultValue = "pair", description = "pair, interface or host.")
    Grouping grouping;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Rows in each list. Default: 20 in text, 50 in HTML, all in JSON and CSV.")
    @Nullable
    Integer top;

    @Option(
            names = "--names",
            paramLabel = "FILE",
            description =
                    "Hosts of MAC addresses and ENIs: a CSV file, or the JSON of 'aws ec2 describe-network-interfaces'.")
    @Nullable
    Path namesFile;

    @Option(names = "--keep-repeats", description = "Count every copy of a record that comes more than once.")
    boolean keepRepeats;

    @Option(names = "--format", paramLabel = "FORMAT", defaultValue = "text", description = "text, json, csv or html.")
    Format format;

    @Mixin
    AwsOptions aws = new AwsOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (top != null && top < 1) {
            throw new MisuseException("--top: " + top + " is too few; give 1 or more");
        }
        ReadOptions options = readOptions(invocation);
        Names names = namesFile == null ? Names.NONE : NamesFile.read(namesFile);
        Reading reading;
        FlowTraffic traffic;
        try (var tally = new Tally(options.temporaryFolder(), keepRepeats);
                Progress progress = invocation.progress()) {
            reading = new FlowReader(options, tally, progress).read(inputs(invocation, options.range()));
            traffic = tally.finish();
        } catch (AwsSetupException e) {
            throw new OperatorException(String.valueOf(e.getMessage()), e);
        }
        tellFaults(reading, invocation);
        if (reading.records() == 0 && !reading.failures().isEmpty()) {
            return FAILED;
        }
        print(
                new Report(reading, traffic, names, grouping, top == null ? OptionalInt.empty() : OptionalInt.of(top)),
                invocation);
        return reading.failures().isEmpty() ? 0 : PARTIAL;
    }

    private ReadOptions readOptions(Invocation invocation) {
        Instant now = Instant.now();
        var range = new TimeRange(
                parse("--since", since, text -> TimeText.parse(text, now).getEpochSecond(), TimeRange.ALL.since()),
                parse("--until", until, text -> TimeText.parse(text, now).getEpochSecond(), TimeRange.ALL.until()));
        if (range.since() >= range.until()) {
            throw new MisuseException("--since must be earlier than --until");
        }
        String folder = invocation.environment().getOrDefault("TMPDIR", "");
        return new ReadOptions(
                parse("--record-format", recordFormat, Layout::parse, Layout.DEFAULT),
                range,
                Path.of(folder.isEmpty() ? System.getProperty("java.io.tmpdir", "/tmp") : folder));
    }

    private static <T> T parse(String flag, @Nullable String value, Function<String, T> parser, T otherwise) {
        try {
            return value == null ? otherwise : parser.apply(value);
        } catch (OperatorException e) {
            throw new MisuseException(flag + ": " + e.getMessage());
        }
    }

    private List<Input> inputs(Invocation invocation, TimeRange range) throws IOException {
        boolean nothingNamed = paths.isEmpty() && logGroups.isEmpty();
        if (nothingNamed && invocation.outIsTerminal() && Screen.isTerminal(0)) {
            throw new MisuseException(
                    "name the files or folders to read, or a --log-group; with - you can paste records");
        }
        paths.stream().filter(path -> path.startsWith("s3://")).findFirst().ifPresent(path -> {
            throw new MisuseException("fetch the files first, with: aws s3 sync " + path + " logs/");
        });
        var inputs = new ArrayList<>(InputFiles.under(paths.stream()
                .filter(path -> !path.equals(STANDARD_INPUT))
                .map(Path::of)
                .toList()));
        if (nothingNamed || paths.contains(STANDARD_INPUT)) {
            inputs.add(Input.standard(invocation.in()));
        }
        if (!logGroups.isEmpty()) {
            AwsClients clients = new AwsClients(aws.settings(invocation));
            logGroups.stream().distinct().forEach(group -> inputs.add(new LogGroup(clients, group, range)));
        }
        return inputs;
    }

    private static void tellFaults(Reading reading, Invocation invocation) {
        List<Reading.Failure> failures = reading.failures();
        failures.stream()
                .limit(FAILURES_NAMED)
                .forEach(failure -> invocation.tell(failure.input() + ": " + failure.problem()));
        if (failures.size() > FAILURES_NAMED) {
            invocation.tell("could not read " + Wording.count(failures.size() - FAILURES_NAMED, "more input"));
        }
        reading.badRows().forEach(invocation::tell);
        long bad = reading.rows(RowKind.BAD);
        if (bad > reading.badRows().size()) {
            invocation.tell("left out " + Wording.count(bad, "bad row") + " in all");
        }
    }

    private void print(Report report, Invocation invocation) throws IOException {
        switch (format) {
            case TEXT -> TextReport.print(report, invocation.out(), invocation.screen());
            case JSON -> JsonReport.print(report, invocation.out());
            case CSV -> CsvReport.print(report, invocation.out());
            case HTML -> HtmlReport.print(report, invocation.out());
        }
        if (format != Format.TEXT) {
            report.warnings().forEach(invocation::tell);
        }
        invocation.requireOutputWritten();
    }
}
