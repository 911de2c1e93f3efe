package io.rdmawatch.health.link;

import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.WatchedCables;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests of one link: node004 mlx5_0 port 1, with the module HOST, to leaf01 port 4, whose module TWIN also serves port 3. */
abstract class CableFixture {
    @TempDir
    Path folder;

    final SimRig rig = new SimRig(16);
    final SimPort switchPort = rig.port("leaf01", 4);
    final SimPort hostPort = switchPort.farEnd();
    WatchedCables watched;

    @BeforeEach
    void start() {
        hostPort.receiver().module.serialNumber = "HOST";
        switchPort.receiver().module.serialNumber = "TWIN";
        watched = new WatchedCables(rig, folder);
    }
}
