package io.rdmawatch.health.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.testing.SimRig;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RecurringLinkDownsTest {
    @Test
    void aLinkThatGoesDownEveryFewHoursIsAFindingThatDrainsNobodyAndEndsAfterADay() {
        var fabric = new JudgedFabric(new SimRig(16));
        fabric.poll();
        for (int occasion = 0; occasion < 3; occasion++) {
            assertThat(JudgedFabric.summary(fabric.poll())).isEmpty();
            fabric.flap(fabric.rig.port("leaf01", 2), 1);
            fabric.poll();
            fabric.after(Duration.ofHours(3));
        }
        LinkReport report = fabric.poll();

        assertThat(JudgedFabric.summary(report)).singleElement().asString().startsWith("DEGRADED recurring");
        assertThat(report.hostsToDrain()).isEmpty();
        assertThat(JudgedFabric.summary(fabric.after(Duration.ofHours(18)))).isEmpty();
    }
}
