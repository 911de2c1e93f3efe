package io.rdmawatch.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImageIT {
    @Test
    void theEntryPointServesAsAnOrdinaryUserOnAReadOnlyRootAndStopsOnSigterm(@TempDir Path folder) throws Exception {
        var host = new SysfsTree(folder);
        host.infiniBand("mlx5_0");
        try (var image = new Image(folder)) {
            image.root.bash("mount --bind -o ro " + host.sysfs() + " /sys; mount -o remount,bind,ro /tmp");
            image.root.makeReadOnly();

            try (RunningAgent agent = RunningAgent.launch(image.run())) {
                Await.until(
                        "it has a verdict",
                        () -> agent.scrape().getOrDefault("rdmawatch_node_health{verdict=\"healthy\"}", 0.0) == 1);
                assertThat(Dist.output(image.run("check"))).startsWith("HEALTHY");
                assertThat(image.root.bash("stat -c %u /var/lib/rdmawatch/state.json"))
                        .isEqualTo("9315\n");
                agent.process().destroy();
                assertThat(agent.process().waitFor()).isZero();
                assertThat(agent.log()).doesNotContain("WARN", "ERROR");
            }
        }
    }
}
