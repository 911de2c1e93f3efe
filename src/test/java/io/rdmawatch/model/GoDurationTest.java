package io.rdmawatch.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
    @ParameterizedTest
    @CsvSource({
        "0, PT0S",
        "500ms, PT0.5S",
        "1m30s, PT90S",
        "1.5h, PT90M",
        ".5s, PT0.5S",
        "50us, PT0.00005S",
        "7d, P7D",
        "15S, PT15S",
        "+5s, PT5S"
    })
    void goSpellingsAreRead(String text, Duration duration) {
        assertThat(GoDuration.parse(text)).isEqualTo(duration);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "15", "s", "-1s", "1,5s", "1s2", "5 minutes", "999999999999999999d"})
    void anythingElseIsRefusedByName(String text) {
        assertThatThrownBy(() -> GoDuration.parse(text))
                .isInstanceOf(OperatorException.class)
                .hasMessageContaining("'" + text + "'");
    }

    @Property(seed = "1", tries = 300)
    void whatIsFormattedIsReadBack(@ForAll @LongRange(max = 1_000_000_000_000L) long millis) {
        assertThat(GoDuration.parse(GoDuration.format(Duration.ofMillis(millis))))
                .hasMillis(millis);
    }
}
