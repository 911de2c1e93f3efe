package io.rdmawatch.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Series;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Asks the service that runs in the guest. */
record GuestAgent(Guest guest) {
    String get(String path) throws Exception {
        return guest.bash("curl --silent --show-error --fail-with-body http://127.0.0.1:9315" + path);
    }

    Map<String, Double> scrape() throws Exception {
        return Series.parse(get("/metrics"));
    }

    void awaitVerdict(String health, String subject) throws Exception {
        eventually(() -> {
            JsonNode state = JsonMapper.shared().readTree(get("/v1/states")).at("/0/states/0");
            assertThat(state.get("health").asString()).as("%s", state).isEqualTo(health);
            assertThat(state.has("error")).as("%s", state).isFalse();
            assertThat(state.get("reason").asString()).contains(subject);
        });
    }

    void awaitFinding(String kind, String device) throws Exception {
        eventually(() -> assertThat(
                        Series.named(scrape(), "rdmawatch_node_finding").keySet())
                .anyMatch(series -> series.contains("device=\"" + device + "\",kind=\"" + kind + "\"")));
    }

    /** Repeats the assertions until they hold. If they never do, their last failure is the test's. */
    static void eventually(ThrowingCallable assertions) throws Exception {
        var last = new AtomicReference<Throwable>();
        try {
            Await.until("the assertions hold", () -> {
                last.set(catchThrowable(assertions));
                return last.get() == null;
            });
        } catch (AssertionError e) {
            throw new AssertionError(last.get().getMessage(), e);
        }
    }
}
