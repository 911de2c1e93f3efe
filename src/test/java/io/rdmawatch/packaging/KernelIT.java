package io.rdmawatch.packaging;

import static io.rdmawatch.packaging.GuestAgent.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The installed service on a real kernel, with soft-RoCE devices. All tests share one boot. */
class KernelIT {
    /** rxe0 and rxe1 are cabled to each other. rxe2 and the bond's members are cabled to ports of a switch, swp2 to swp4. */
    private static final String ADAPTERS = """
            modprobe -a rdma_rxe veth
            modprobe bonding max_bonds=0
            echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad
            ip -batch - <<END
            link add eth0 type veth peer eth1
            link add eth2 type veth peer swp2
            link add eth3 type veth peer swp3
            link add eth4 type veth peer swp4
            link add bond0 type bond mode active-backup miimon 100
            link set eth3 master bond0
            link set eth4 master bond0
            $(printf 'link set %s up\\n' eth{0..2} swp{2..4} bond0)
            END
            for n in 0 1 2; do rdma link add rxe$n type rxe netdev eth$n; done
            rdma link add rxe_bond0 type rxe netdev bond0
            """;

    private static final String INSTALL =
            """
            mkdir /etc/rdmawatch
            touch /etc/rdmawatch/allow-umad
            env | grep ^AWS_ >/etc/default/rdmawatch
            printf '%%s\\n' RDMAWATCH_{WEB_LISTEN_ADDRESS=127.0.0.1:9315,POLL_INTERVAL=2s,HEALTH_HOLD=0s,COLLECTOR_LLDP=true} >>/etc/default/rdmawatch
            install -Dm 644 -t /etc/systemd/system/rdmawatch.service.d %s
            test ! -e /sys/module/ib_umad
            dpkg --no-triggers --install /dist/rdmawatch_*.deb
            systemctl is-active rdmawatch || { journalctl --unit rdmawatch; false; }
            """.formatted(Path.of("packaging/examples/lldp.conf").toAbsolutePath());

    private static Guest guest;
    private static GuestAgent agent;

    @BeforeAll
    static void bootAndInstall(@TempDir Path scratch) throws Exception {
        guest = new Guest(scratch);
        agent = new GuestAgent(guest);
        guest.bash(ADAPTERS);
        guest.bash(KernelInterfaces.LLDP);
        guest.bash(INSTALL);
    }

    @AfterAll
    static void powerOff() {
        if (guest != null) {
            guest.close();
        }
    }

    @BeforeEach
    @AfterEach
    void theNodeIsHealthy() throws Exception {
        agent.awaitVerdict("Healthy", "ok");
    }

    @Test
    void theServiceRunsInItsSandboxWhichAllowsTheUmadDevices() throws Exception {
        String process = "/proc/"
                + guest.bash("systemctl show --value --property MainPID rdmawatch")
                        .strip();

        assertThat(guest.bash("stat -c %U " + process + "; cat " + process + "/status")
                        .lines())
                .contains("rdmawatch", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2");
        assertThat(guest.bash("grep -E '^[^ ]+ /(sys)? ' " + process + "/mounts")
                        .lines())
                .isNotEmpty()
                .allMatch(mount -> mount.contains(" ro,"));
        assertThat(guest.bash("""
                udevadm settle
                stat -c %G:%a /dev/infiniband/umad0
                echo $BASHPID >/sys/fs/cgroup/system.slice/rdmawatch.service/cgroup.procs
                for device in infiniband/umad0 ttyS0; do { true <>/dev/$device; } 2>/dev/null && echo opened || echo refused; done
                """).lines()).containsExactly("rdmawatch:660", "opened", "refused");
        assertThat(agent.scrape()).containsEntry("rdmawatch_state_faults", 0.0);
        assertThat(guest.bash("journalctl --unit rdmawatch --output cat")).doesNotContain("ERROR", "Exception");
    }

    @Test
    void countersAgreeWithRdmaStatisticAfterRealTraffic() throws Exception {
        guest.bash("""
                # The kernel gives a queue pair one second to find its neighbor, which a busy machine can miss.
                for n in 0 1; do
                  ip neighbor replace "$(</sys/class/infiniband/rxe$n/ports/1/gids/0)" lladdr "$(</sys/class/net/eth$n/address)" dev eth$((1 - n))
                done
                pingpong='timeout 120 ibv_rc_pingpong --gid-idx 0 --size 4096 --mtu 1024 --iters 50'
                $pingpong --ib-dev rxe0 &
                until [[ $(ss -Hltn sport 18515) ]]; do kill -0 $!; sleep 0.1; done
                $pingpong --ib-dev rxe1 127.0.0.1
                wait $!
                """);

        eventually(() -> {
            JsonNode ports = JsonMapper.shared().readTree(guest.bash("rdma -j statistic show"));
            Map<String, Double> series = agent.scrape();
            assertThat(ports.findValuesAsString("ifname")).contains("rxe0", "rxe1", "rxe2", "rxe_bond0");
            ports.forEach(port -> assertThat(series).containsAllEntriesOf(seriesOf(port)));
            assertThat(series).containsEntry(hardwareCounter("rdma_sends", "rxe0"), 50.0);
            assertThat(series.get("node_infiniband_port_packets_received_total{device=\"rxe1\",port=\"1\"}"))
                    .as("50 messages of 4 packets each")
                    .isGreaterThanOrEqualTo(200);
        });
    }

    @Test
    void aPulledLinkIsUnhealthyUntilItIsPluggedIn() throws Exception {
        guest.bash("ip link set swp2 down");
        try {
            agent.awaitVerdict("Unhealthy", "rxe2");
            agent.awaitFinding("port_down", "rxe2");
        } finally {
            guest.bash("ip link set swp2 up");
        }
    }

    /** The RDMA port stays Active at the same rate, and the failover empties its first GID, which named the bond. */
    @Test
    void aDeadBondMemberIsDegradedAndNamed() throws Exception {
        String member =
                guest.bash("cat /sys/class/net/bond0/bonding/active_slave").strip();
        String switchPort = member.replace("eth", "swp");
        guest.bash("ip link set " + switchPort + " down");
        try {
            agent.awaitVerdict("Degraded", member);
            assertThat(guest.bash("rdma link show rxe_bond0/1")).contains("state ACTIVE");
        } finally {
            guest.bash("ip link set " + switchPort + " up");
        }
    }

    @Test
    void aRemovedDeviceIsUnhealthyAndFailsSlurmsCheck() throws Exception {
        guest.bash("rdma link delete rxe2");
        try {
            agent.awaitVerdict("Unhealthy", "rxe2");
            agent.awaitFinding("device_gone", "rxe2");
            assertThat(guest.bash("rdmawatch check --format slurm 2>/dev/null || echo exit $?"))
                    .startsWith("unhealthy: rxe2")
                    .endsWith("exit 1\n");
        } finally {
            guest.bash("rdma link add rxe2 type rxe netdev eth2");
        }
    }

    @Nested
    class Interfaces extends KernelInterfaces {
        Interfaces() {
            super(KernelIT.agent);
        }
    }

    /** What a scrape must have for one port of {@code rdma statistic}. */
    private static Map<String, Double> seriesOf(JsonNode port) {
        String device = port.get("ifname").asString();
        String labels = "{device=\"" + device + "\",port=\"1\"}";
        var series = new HashMap<String, Double>();
        port.forEachEntry((counter, value) -> {
            switch (counter) {
                case "ifname", "port" -> {}
                case "duplicate_request" ->
                    series.put("node_infiniband_duplicate_requests_packets_total" + labels, value.asDouble());
                default -> series.put(hardwareCounter(counter, device), value.asDouble());
            }
        });
        series.put(
                "node_infiniband_port_packets_transmitted_total" + labels,
                port.get("sent_pkts").asDouble());
        series.put(
                "node_infiniband_port_packets_received_total" + labels,
                port.get("rcvd_pkts").asDouble());
        return series;
    }

    private static String hardwareCounter(String counter, String device) {
        return "rdmawatch_port_hw_stat_total{counter=\"" + counter + "\",device=\"" + device + "\",port=\"1\"}";
    }
}
