package io.rdmawatch.model.links;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class LinkTest {
    @Test
    void aLinkDownThatBothEndsCountedIsOneOldError() {
        var link = new Link(side("one", 1), side("other", 2), Link.State.ACTIVE, null, List.of());

        assertThat(link.errorsSinceCleared()).isEqualTo(9);
    }

    private static Link.Side side(String name, long guid) {
        return new Link.Side(
                new LinkEnd(NodeKind.SWITCH, name, guid, 1, 1),
                OptionalDouble.empty(),
                Map.of("LinkDownedCounter", 7L, "PortRcvErrors", 1L));
    }
}
