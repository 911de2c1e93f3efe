package io.rdmawatch.platform.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

class LogTest {
    private static final String FORGERY = "name\"\nlevel=ERROR \u001B[2J\u202E\\";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @AfterEach
    void restore() {
        LogProvider.configure(LogLevel.INFO, LogFormat.LOGFMT, System.err);
    }

    @Test
    void textFromTheFabricCannotForgeALineOrDriveATerminal() {
        logger(LogLevel.INFO, LogFormat.LOGFMT, "io.rdmawatch.Any").warn("{}", FORGERY);
        assertThat(out.toString(UTF_8)).matches("time=\\S+ level=WARN msg=\"[ -~]*\"\n");
    }

    @Test
    void jsonGivesTheTextBackWhole() {
        logger(LogLevel.INFO, LogFormat.JSON, "io.rdmawatch.Any").info("{}", FORGERY);
        assertThat(JsonMapper.shared().readTree(out.toString(UTF_8)).get("msg").asString())
                .isEqualTo(FORGERY);
    }

    @Test
    void linesBelowTheLevelAndLibrariesChatterAreLeftOut() {
        logger(LogLevel.WARN, LogFormat.LOGFMT, "io.rdmawatch.Any").info("quiet");
        Logger library = logger(LogLevel.DEBUG, LogFormat.LOGFMT, "org.eclipse.jetty.Any");
        library.debug("Authorization: secret");
        library.warn("heard");
        assertThat(out.toString(UTF_8)).hasLineCount(1).contains("heard");
    }

    private Logger logger(LogLevel level, LogFormat format, String name) {
        LogProvider.configure(level, format, new PrintStream(out, true, UTF_8));
        return LoggerFactory.getLogger(name);
    }
}
