package io.rdmawatch.model.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.counter.CounterRole;
import io.rdmawatch.model.counter.CounterUnit;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.source.mad.CounterField;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PortCountersTest {
    private static final int COLUMNS = 200;

    @ParameterizedTest
    @ValueSource(ints = {0, 31, 32, 64, 199})
    void aCounterInAnyColumnTouchesNoOtherCounterOrPort(int column) {
        var builder = new PortCounters.Builder(3, COLUMNS);
        builder.set(1, counterAt(column), 255, 8);

        PortCounters counters = builder.build();

        assertThat(counters.get(1, counterAt(column))).isEqualTo(255);
        assertThat(IntStream.range(0, COLUMNS).filter(each -> counters.has(1, counterAt(each))))
                .containsExactly(column);
        assertThat(IntStream.range(0, COLUMNS).filter(each -> counters.isSaturated(1, counterAt(each))))
                .containsExactly(column);
        assertThat(IntStream.range(0, 3).filter(counters::hasAny)).containsExactly(1);
    }

    @Test
    void everyFabricCounterOfTheCatalogueHasAPlaceInAMad() {
        assertThat(CounterField.ALL).extracting(CounterField::counter).hasSameElementsAs(CounterCatalogue.onFabric());
    }

    private static Counter counterAt(int column) {
        var place = new Counter.OnFabric("Counter" + column, CounterGroup.BASE, "rdmawatch_made_up_total", column);
        return new Counter(
                Counter.Place.of(CounterFolder.FABRIC, "", place.specName()),
                "any",
                new Counter.Nature(CounterClass.UNKNOWN, null, CounterRole.NONE, Symptom.NONE),
                new Counter.Format(8, Counter.Motion.SATURATES, CounterUnit.EVENTS),
                "",
                place,
                "");
    }
}
