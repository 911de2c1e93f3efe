package io.rdmawatch.cli;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import picocli.CommandLine;

final class Version implements CommandLine.IVersionProvider {
    static String number() {
        return Objects.requireNonNullElse(
                requireNonNull(Version.class.getPackage()).getImplementationVersion(), "development");
    }

    @Override
    public String[] getVersion() {
        return new String[] {"rdmawatch " + number()};
    }
}
