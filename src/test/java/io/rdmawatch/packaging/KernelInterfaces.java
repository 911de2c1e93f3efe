package io.rdmawatch.packaging;

import static io.rdmawatch.packaging.GuestAgent.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.ToolCache;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The part of {@link KernelIT} that reads the ports' network interfaces, beside ethtool, ip and lldpd. */
abstract class KernelInterfaces {
    /** Debian's lldpd listens for the host, and a second one speaks for the switch. */
    static final String LLDP = """
            echo 'configure system interface pattern eth2,eth3,eth4' >/etc/lldpd.conf
            dpkg --no-triggers --install %s
            printf 'configure %%s\\n' 'system hostname leaf1' 'lldp portidsubtype ifname' >/run/switch.conf
            systemd-run --service-type notify lldpd -I 'swp*' -u /run/switch.socket -O /run/switch.conf
            """.formatted(ToolCache.folder().resolve("lldpd/lldpd.deb"));

    private static final Map<String, String> DEVICES =
            Map.of("eth0", "rxe0", "eth1", "rxe1", "eth2", "rxe2", "eth3", "rxe_bond0", "eth4", "rxe_bond0");

    private final GuestAgent agent;
    private final Guest guest;

    KernelInterfaces(GuestAgent agent) {
        this.agent = agent;
        this.guest = agent.guest();
    }

    @Test
    void statisticsEqualEthtoolsOnEachInterfaceAndBondMember() throws Exception {
        var theirs = new HashMap<String, Double>();
        for (String netdev : DEVICES.keySet()) {
            guest.bash("ethtool -S " + netdev + " | sed '1d; /_queue_/d'")
                    .lines()
                    .map(line -> line.strip().split(": ", 2))
                    .forEach(each -> theirs.put(
                            "rdmawatch_port_netdev_statistic{counter=\"" + each[0] + "\"," + labels(netdev) + "}",
                            Double.valueOf(each[1])));
        }

        assertThat(theirs).hasSizeGreaterThanOrEqualTo(DEVICES.size());
        assertThat(Series.named(agent.scrape(), "rdmawatch_port_netdev_statistic"))
                .isEqualTo(theirs);
    }

    @Test
    void linkStateAndMtuAgreeWithEthtoolAndIp() throws Exception {
        guest.bash("ip link set swp4 down; ip link set eth2 mtu 1400");
        try {
            var theirs = new HashMap<String, Double>();
            for (String netdev : DEVICES.keySet()) {
                String[] words = guest.bash(
                                "ip -oneline link show %1$s | grep -oP 'mtu \\K\\d+'; ethtool %1$s | grep -oP 'detected: \\K\\w+'"
                                        .formatted(netdev))
                        .split("\n", -1);
                theirs.put("rdmawatch_port_mtu_bytes{" + labels(netdev) + "}", Double.valueOf(words[0]));
                theirs.put("rdmawatch_port_netdev_up{" + labels(netdev) + "}", words[1].equals("yes") ? 1.0 : 0.0);
                theirs.put("rdmawatch_port_netdev_read_success{" + labels(netdev) + "}", 1.0);
            }

            assertThat(theirs.values()).contains(0.0, 1400.0, 1500.0);
            eventually(() -> assertThat(agent.scrape()).containsAllEntriesOf(theirs));
            agent.awaitFinding("mtu_mismatch", "rxe2");
        } finally {
            guest.bash("ip link set swp4 up; ip link set eth2 mtu 1500");
        }
    }

    @Test
    void lldpdNamesTheSwitchPortAlsoAfterItHasForgottenAPulledLink() throws Exception {
        awaitNeighbor("eth2", "leaf1", "swp2");
        awaitNeighbor("eth4", "leaf1", "swp4");
        guest.bash("ip link set swp2 down");
        try {
            eventually(() -> assertThat(guest.bash("lldpctl eth2")).doesNotContain("swp2"));
            // Another cable's new name shows that the agent has asked lldpd since then.
            guest.bash("lldpcli -u /run/switch.socket <<<$'configure system hostname renamed\\nupdate'");
            awaitNeighbor("eth3", "renamed", "swp3");

            awaitNeighbor("eth2", "leaf1", "swp2");
            agent.awaitVerdict("Unhealthy", "was last seen on leaf1 port swp2");
        } finally {
            guest.bash("ip link set swp2 up");
        }
    }

    /** One run for both, since a JVM starts slowly here. A veth counts in its queues only while it has GRO. */
    @Test
    void aWholeListEqualsEthtoolsAndAnInterfaceThatGoesInMidReadCostsOnlyItsOwnValues() throws Exception {
        String theirs = guest.bash("""
                ip -batch - <<END
                link add busy numrxqueues 4 numtxqueues 4 type veth peer sender numrxqueues 4 numtxqueues 4
                $(printf 'link add %s type veth\\n' renamed removed replaced)
                link set busy up
                link set sender up
                address add 192.0.2.1/24 dev sender
                END
                ethtool --features busy gro on
                ethtool --features sender tso off >/dev/null
                until [[ $(ip link show sender) = *'state UP'* ]]; do sleep 0.1; done
                ip neighbor replace 192.0.2.2 lladdr 2:0:0:0:0:1 dev sender
                for n in {1..50}; do echo $n >/dev/udp/192.0.2.2/9; done
                ip link set sender down
                ethtool -S busy
                """);
        assertThat(theirs).containsPattern("rx_queue_\\d_xdp_bytes: \\d{3}");

        String ours = guest.bash(probe()
                + " busy eth2 'renamed=ip link set renamed name other' eth3 'removed=ip link delete removed' busy"
                + " 'replaced=ip link delete replaced; ip link add replaced type veth' eth4");

        assertThat(ours).startsWith(theirs);
        assertThat(ours.substring(theirs.length()).lines())
                .containsExactlyInAnyOrder(
                        "renamed gone []",
                        "removed gone []",
                        "replaced gone []",
                        "busy link false " + peerOf("busy"),
                        "eth2 link true " + peerOf("eth2"),
                        "eth3 link true " + peerOf("eth3"),
                        "eth4 link true " + peerOf("eth4"));
    }

    /** A veth's one statistic that is not of a queue is its peer's index. */
    private List<String> peerOf(String netdev) throws IOException {
        return guest.bash("cat /sys/class/net/" + netdev + "/iflink").lines().toList();
    }

    private static String probe() {
        return "'%s/bin/java' --enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s' %s"
                .formatted(
                        System.getProperty("java.home"),
                        System.getProperty("java.class.path"),
                        InterfaceProbe.class.getName());
    }

    private static String labels(String netdev) {
        return "device=\"" + DEVICES.get(netdev) + "\",netdev=\"" + netdev + "\",port=\"1\"";
    }

    private void awaitNeighbor(String netdev, String name, String port) throws Exception {
        eventually(() -> assertThat(Series.named(agent.scrape(), "rdmawatch_port_neighbor_info")
                        .keySet())
                .anyMatch(series ->
                        series.endsWith(labels(netdev) + ",switch=\"" + name + "\",switch_port=\"" + port + "\"}")));
    }
}
