package io.rdmawatch.health.link;

import io.rdmawatch.health.Poll;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.links.EndState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One sweep, as all the link rules see it.
 *
 * @param followed the counters whose increases are recorded
 * @param ratesFrom the first sweep of a short look, which was at 0 on the clock; null if rates cover the time since the last sweep
 */
record FabricPoll(
        Poll shared,
        FabricSnapshot sweep,
        List<Counter> followed,
        @Nullable FabricSnapshot ratesFrom) {

    static FabricPoll of(Poll shared, FabricSnapshot sweep, @Nullable FabricSnapshot ratesFrom) {
        List<Counter> followed = CounterCatalogue.onFabric().stream()
                .filter(counter -> EndState.isStored(counter)
                        || shared.rules().thresholds().names(counter.file()))
                .toList();
        return new FabricPoll(shared, sweep, followed, ratesFrom);
    }

    long clock() {
        return shared.clock();
    }

    Thresholds thresholds() {
        return shared.rules().thresholds();
    }

    boolean collects(LinkEnd end) {
        return sweep.scope().wants(end.kind(), CounterGroup.BASE);
    }
}
