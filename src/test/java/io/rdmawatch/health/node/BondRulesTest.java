package io.rdmawatch.health.node;

import static io.rdmawatch.model.finding.Health.HEALTHY;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.store.SnapshotFile;
import io.rdmawatch.testing.FakeNetdevs;
import io.rdmawatch.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BondRulesTest {
    private JudgedNode node;
    private AdapterFiles nic;

    @BeforeEach
    void build(@TempDir Path folder) {
        node = new JudgedNode(folder);
        nic = node.tree.roce("mlx5_0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"operstate", "bonding_slave/mii_status"})
    void aDeadMemberIsDegradedAndNamedAndHalvesTheCapacity(String file) {
        node.tree.bond(nic);
        assertThat(node.poll().health()).isEqualTo(HEALTHY);
        assertThat(capacity()).isEqualTo(400);

        node.tree.kernel("class/net/eth1/" + file, "down");
        assertThat(node.line()).isEqualTo("degraded: mlx5_0: in bond0, member eth1 is down");
        assertThat(capacity()).isEqualTo(200);
    }

    @Test
    void aMemberThatWentDownBetweenTwoPollsIsHeld() {
        node.tree.bond(nic);
        node.poll();
        node.tree.kernel("class/net/eth1/carrier_down_count", "2");
        node.poll();

        assertThat(node.line()).isEqualTo("degraded: mlx5_0: in bond0, member eth1 went down at 10:00:30 UTC");
        assertThat(node.afterMinutes(10).health()).isEqualTo(HEALTHY);
    }

    @Test
    void aBackupMemberIsAFaultOnlyUnderLacp() {
        node.tree.bond(nic).kernel("class/net/eth1/bonding_slave/state", "backup");
        assertThat(node.line()).endsWith("member eth1 is not in the active LACP aggregator");

        node.tree.kernel("class/net/bond0/bonding/mode", "active-backup 1");
        assertThat(node.poll().health()).isEqualTo(HEALTHY);
        assertThat(capacity()).isEqualTo(200);
    }

    @Test
    void aSlowMemberIsNamed() {
        node.tree.bond(nic).kernel("class/net/eth1/speed", "100000");

        assertThat(node.line()).endsWith("member eth1 runs at 100 Gb/s, not 200 Gb/s");
    }

    @Test
    void aBondThatFormsAfterTheFirstPollLeavesNoDeviceGone() throws IOException {
        node.tree.bare("mlx5_1", "ports/1/link_layer=Ethernet", "device/uevent=PCI_SLOT_NAME=0000:10:00.1");
        node.poll();
        node.tree.remove("mlx5_1");
        nic.unplug();
        assertThat(node.poll().findings()).hasSize(2);

        node.tree.bond(nic.plugIn());
        assertThat(node.line()).isEqualTo("healthy: ok; 1 port is active");
    }

    @Test
    void aMemberWithItsOwnRdmaDeviceAddsNothingToThisPort() {
        node.tree.bond(nic).kernel("devices/pci0000:00/0000:10:00.1/infiniband/other/fw_ver", "");

        assertThat(capacity()).isEqualTo(200);
    }

    @Test
    void aSnapshotKeepsTheMembers() {
        Path file = node.tree.bond(nic).sysfs().resolveSibling("snapshot.json");
        Run.rdmawatch("snapshot", node.tree.flag(), "--output=" + file);

        assertThat(SnapshotFile.read(file)
                        .host()
                        .orElseThrow()
                        .devices()
                        .getFirst()
                        .ports())
                .isEqualTo(new FakeNetdevs(node.tree)
                        .source(node.clock)
                        .read()
                        .devices()
                        .getFirst()
                        .ports());
    }

    private double capacity() {
        return node.tree
                .read()
                .devices()
                .getFirst()
                .ports()
                .getFirst()
                .capacity()
                .orElseThrow()
                .gigabits();
    }
}
