package io.rdmawatch.source.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.testing.Oversized;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentClientTest {
    @Test
    void aResponsePastTheLimitsIsRefusedWithThem() {
        var client = new AgentConnection("never.invalid", AgentTls.DEFAULT);
        for (InputStream response : List.of(
                Oversized.json(512),
                new ByteArrayInputStream(Oversized.nesting(32).getBytes(UTF_8)))) {
            assertThatThrownBy(() -> client.decode(response, AgentClient::readLinks))
                    .isInstanceOf(OperatorException.class)
                    .hasMessageContaining("past the limits of 512 MiB and 32 levels");
        }
    }

    @Test
    void aCaFilePastTheLimitIsRefusedBeforeAnyConnection(@TempDir Path folder) throws IOException {
        var client = new AgentClient(new AgentConnection(
                "https://127.0.0.1:9", new AgentTls(Oversized.file(folder.resolve("ca"), 1), null, null)));
        assertThatThrownBy(() -> client.links(false))
                .hasMessageContaining("--agent.ca-file")
                .hasMessageContaining("limit of 1 MiB");
    }
}
