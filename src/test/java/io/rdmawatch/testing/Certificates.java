package io.rdmawatch.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** Keys and certificates from the real openssl. {@code NAME.crt} and {@code NAME.key} go into the folder. */
public record Certificates(Path folder) {
    private static final String NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256";

    public Certificates authority(String name) throws IOException, InterruptedException {
        return openssl("req -x509 " + NEW_KEY + " -noenc -days 2 -subj /CN=" + name + " -keyout " + name + ".key -out "
                + name + ".crt");
    }

    /** {@code names} is a subjectAltName, such as {@code IP:127.0.0.1}. */
    public Certificates issue(String authority, String name, String names) throws IOException, InterruptedException {
        return issue(authority, name, names, NEW_KEY);
    }

    public Certificates issue(String authority, String name, String names, String newKey)
            throws IOException, InterruptedException {
        return openssl("req -x509 " + newKey + " -noenc -days 2 -subj /CN=" + name + " -keyout " + name + ".key -out "
                + name + ".crt -CA " + authority + ".crt -CAkey " + authority
                + ".key -addext basicConstraints=CA:FALSE -addext subjectAltName=" + names);
    }

    public String path(String file) {
        return folder.resolve(file).toString();
    }

    public Certificates openssl(String arguments) throws IOException, InterruptedException {
        Run run = Run.program(new ProcessBuilder(("openssl " + arguments).split(" ")).directory(folder.toFile()));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return this;
    }
}
