package io.rdmawatch.source.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.model.cable.CableInventory;
import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinksJson;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.LinksText;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.sim.fabric.DemoFaults;
import io.rdmawatch.testing.CableOutputs;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.WatchedCables;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

public final class AgentResponseFuzz {
    private AgentResponseFuzz() {}

    public static FuzzTarget target() throws IOException {
        var rig = new SimRig(3);
        DemoFaults.inject(rig.fabric, 1);
        FabricSnapshot first = rig.sweep();
        rig.time.advance(Duration.ofSeconds(10));
        LinkReport report = SimRig.compare(first, rig.sweep()).withoutQuietLinks();
        byte[] seed = Json.line(Json.of(LinksJson.of(report, true, true)));
        var client = new AgentConnection("never.invalid", AgentTls.DEFAULT);
        var text = new LinksText(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8), Screen.PLAIN);
        return new FuzzTarget(
                "agent-response",
                List.of(seed),
                input -> text.print(
                        client.decode(new ByteArrayInputStream(input), AgentClient::readLinks)
                                .report(),
                        true));
    }

    public static FuzzTarget cables(Path scratch) throws Exception {
        var watched = new WatchedCables(new SimRig(2), Files.createDirectories(scratch.resolve("cables")));
        watched.rig.port("leaf01", 2).receiver().soil(1, 5, 1e-5);
        watched.rounds(2);
        CableInventory all = watched.inventory();
        byte[] seed = Json.line(
                Json.of(CablesJson.of(all, Instant.EPOCH, true, all.cables().subList(0, 1))));
        var client = new AgentConnection("never.invalid", AgentTls.DEFAULT);
        return new FuzzTarget(
                "agent-cables",
                List.of(seed),
                input -> assertThat(CableOutputs.text(
                                client.decode(new ByteArrayInputStream(input), AgentClient::readCables)))
                        .doesNotContain("\u001b"));
    }
}
