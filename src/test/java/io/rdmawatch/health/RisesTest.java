package io.rdmawatch.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.health.Rise;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RisesTest {
    @Test
    void aLongWindowStaysSmallAndKeepsItsSum() {
        List<Rise> rises = List.of();
        long day = Duration.ofDays(1).toMillis();
        for (long at = 0; at < 2 * day; at += 15_000) {
            rises = Rises.plus(rises, new Rise(at, at + 15_000, 0, 1, false));
        }

        assertThat(rises).hasSize(256);
        assertThat(Rises.total(rises, Duration.ofDays(1), 2 * day)).isEqualTo(5760);
    }

    @Test
    void valuesPastTheSignBitAreStillOrdered() {
        assertThat(CounterChange.between(Long.MAX_VALUE, Long.MIN_VALUE + 1).amount())
                .isEqualTo(2);
        assertThat(CounterChange.between(-1, 5).kind()).isEqualTo(CounterChange.Kind.RESET);
        assertThat(CounterChange.between(0, -1).amount()).isEqualTo(Long.MAX_VALUE);
    }
}
