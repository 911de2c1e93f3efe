package io.rdmawatch.platform.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.nodes.MappingNode;

class YamlFileTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "# only a comment\n", "---\n", "~"})
    void aFileWithoutContentHasNoRoot(String text) throws IOException {
        assertThat(YamlFile.parse(text)).isEmpty();
    }

    @Test
    void noBreakSpacesFromAWebPageCountAsSpaces() throws IOException {
        var root = (MappingNode) YamlFile.parse("a:\n\u00A0\u00A0b:\u00A01\n").orElseThrow();
        assertThat(root.getValue()).singleElement().matches(entry -> entry.getValueNode() instanceof MappingNode);
    }

    @Test
    void aSyntaxErrorNamesItsLine() {
        assertThatThrownBy(() -> YamlFile.parse("a:\n\tb: 1"))
                .hasMessage("line 2 is not valid YAML: it is indented with a tab; use spaces");
        assertThatThrownBy(() -> YamlFile.parse("a: 1\n---\nb: 2")).hasMessageStartingWith("line 2 is not valid YAML");
        assertThatThrownBy(() -> YamlFile.parse("a: \0")).isInstanceOf(IOException.class);
    }

    @Test
    void nestingIsAllowedUpToTheLimit() throws IOException {
        String deepest = "[".repeat(YamlFile.MAX_DEPTH) + "]".repeat(YamlFile.MAX_DEPTH);
        assertThat(YamlFile.parse(deepest)).isPresent();
        assertThatThrownBy(() -> YamlFile.parse("[" + deepest + "]")).hasMessageContaining("nested deeper");
    }
}
