package io.rdmawatch.source.netdev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.host.Neighbor;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeighborsTest {
    static final String SWITCH = """
            {"name":"eth0","chassis":[{"id":[{"type":"mac","value":"02:00:00:00:00:0a"}],"name":[{"value":"leaf1"}],
              "capability":[{"type":"Station","enabled":false},{"type":"Bridge","enabled":true}]}],
             "port":[{"id":[{"type":"ifname","value":"swp7"}],"descr":[{"value":"to node001"}]}]}""";
    private static final String NAMELESS = """
            {"name":"eth0","chassis":[{"id":[{"type":"mac","value":"02:00:00:00:00:0b"}],"capability":[{"type":"Bridge","enabled":false}]}],
             "port":[{"id":[{"type":"mac","value":"02:00:00:00:00:0c"}],"descr":[{"value":"p1\\u001b[2J"}]}]}""";

    static String output(String... neighbors) {
        return "{\"lldp\":[{\"interface\":[" + String.join(",", neighbors) + "]}]}";
    }

    @Test
    void aNeighborWithoutNamesGoesByItsChassisAndItsPortsDescription() {
        assertThat(LldpJson.parse(output(NAMELESS)).get("eth0").label())
                .startsWith("02:00:00:00:00:0b port p1")
                .doesNotContain("\033");
    }

    @Test
    void ofSeveralNeighborsOnlyASingleSwitchCounts() {
        assertThat(LldpJson.parse(output(NAMELESS, SWITCH)).get("eth0").label()).isEqualTo("leaf1 port swp7");
        assertThat(LldpJson.parse(output(SWITCH, SWITCH.replace("swp7", "swp8"))))
                .isEmpty();
        assertThat(LldpJson.parse("{\"lldp\":[{}]}")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "LLDP neighbors:", "{\"lldp\":{\"interface\":{}}}", "{\"lldp\":[{\"interface\":[{"})
    void anotherFormatIsRefused(String text) {
        assertThatThrownBy(() -> LldpJson.parse(text))
                .isInstanceOf(OperatorException.class)
                .hasMessageContaining("json0");
    }

    @Test
    void lldpdIsAskedTwiceAMinuteAndWhatItForgetsIsRemembered() {
        var outputs = new ArrayDeque<>(List.of(output(SWITCH), output(), "cut off"));
        var neighbors = new Neighbors(outputs::remove);
        var leaf = new Neighbor("leaf1", "02:00:00:00:00:0a", "swp7", true);
        Instant start = Instant.parse("2026-03-30T10:00:00Z");

        assertThat(neighbors.of(Set.of("eth0"), start)).containsValue(leaf);
        assertThat(neighbors.of(Set.of("eth0"), start.plusSeconds(29))).containsValue(leaf);
        assertThat(neighbors.of(Set.of("eth0"), start.plusSeconds(30))).containsValue(leaf.remembered());
        assertThat(neighbors.of(Set.of("eth0"), start.plusSeconds(60))).containsValue(leaf.remembered());
        assertThat(neighbors.failure()).isPresent();
    }
}
