package io.rdmawatch.output.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.jobs.RunningJobs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private static final Job JOB = new Job(
            "training/llm",
            "",
            "llm",
            "training",
            Instant.EPOCH,
            Optional.empty(),
            List.of("gpu01.cluster.local", "gpu02"),
            Map.of("llm-worker-0", "gpu01.cluster.local"));

    @ParameterizedTest
    @ValueSource(strings = {"llm-worker-0", "Training/llm-worker-0"})
    void aPodFindsItsJobAndTheAdaptersOfItsHost(String typed) {
        Search search = searchFor(typed);
        assertThat(search.matches(JOB)).isTrue();
        assertThat(search.matches(adapter("gpu01 mlx5_0"))).isTrue();
        assertThat(search.matches(adapter("gpu02 mlx5_0"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ib-leaf08/3", "ib-leaf08 port 3 (1/2/1)", "ib-leaf08/1/2/1", "MF0;ib-leaf08:MQM9700/U1 port 3"})
    void aPortIsFoundAsItIsShown(String typed) {
        assertThat(searchFor(typed).matches(switchPort(3, "1/2/1"))).isTrue();
        assertThat(searchFor(typed).matches(switchPort(30, "1/15/2"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"other/llm-worker-0", "gpu[01-", ".", "/", "(", "0x/3"})
    void textThatNamesNothingFindsNothing(String typed) {
        assertThat(searchFor(typed).matches(adapter("gpu01 mlx5_0"))).isFalse();
        assertThat(searchFor(typed).matches(adapter("MT4129 ConnectX7"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"link_fell", "link fell", "Link went down", "Cleared: link went down"})
    void anEventIsFoundByItsKindAsTheApiAndTheWebUiWriteIt(String typed) {
        assertThat(searchFor(typed)
                        .matches(new Event(Instant.EPOCH, "link", "id", "link_fell_cleared", Severity.INFO, "text")))
                .isTrue();
    }

    private static Search searchFor(String typed) {
        return new Search(typed, () -> Observation.of(new RunningJobs(Instant.EPOCH, List.of(JOB))));
    }

    private static LinkEnd adapter(String name) {
        return new LinkEnd(NodeKind.ADAPTER, name, 1, 1, 1);
    }

    private static LinkEnd switchPort(int port, String label) {
        String name = "MF0;ib-leaf08:MQM9700/U1";
        return new LinkEnd(NodeKind.SWITCH, name, 2, port, 2, Naming.of(NodeKind.SWITCH, name), label);
    }
}
