package io.rdmawatch.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.cli.command.ServeCommand;
import io.rdmawatch.cli.command.Subcommands;
import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.platform.files.TextFile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

public final class ArgumentFileFuzz {
    private ArgumentFileFuzz() {}

    /** Binds the flags of {@code serve}, and runs nothing. An input that names a config file is passed over. */
    public static FuzzTarget target(Path scratch) {
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        var invocation = new Invocation(Map.of(), InputStream.nullInputStream(), nowhere, nowhere);
        CommandLine parser = new ServeCommand().parser();
        return FuzzTarget.ofFile(
                "arguments",
                scratch.resolve("arguments"),
                file -> {
                    if (TextFile.decode(new ByteArrayInputStream(Files.readAllBytes(file)))
                            .readAllAsString()
                            .replace("\uFEFF", "")
                            .contains(Arguments.CONFIG_FLAG)) {
                        return;
                    }

                    var arguments = new Arguments(parser.getCommandSpec(), Subcommands::specs, invocation);
                    try {
                        parser.parseArgs(
                                arguments.resolve(List.of("@" + file), Set.of()).toArray(String[]::new));
                    } catch (ParameterException e) {
                        throw new MisuseException(arguments.explain(e));
                    }
                },
                "# site\n--fabric\n--no-collector.ibswinfo\n--log.level warn\n--path.sysfs=/sys\n--poll.interval=5s\n--device.include=mlx5_[01]\n");
    }
}
