package io.rdmawatch.source.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.health.HostCables;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.output.prometheus.HostMetrics;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.source.netdev.NetdevQueries;
import io.rdmawatch.source.netdev.NetdevQueries.EepromPage;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.FakeNetdevs;
import io.rdmawatch.testing.FakeNetdevs.Nic;
import io.rdmawatch.testing.MovingClock;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterfaceSourceTest {
    private static final String ETH0 = "device=\"rail0\",netdev=\"eth0\",port=\"1\"";

    private final MovingClock clock = new MovingClock();
    private SysfsTree tree;
    private FakeNetdevs kernel;
    private InterfaceSource source;

    @BeforeEach
    void build(@TempDir Path folder) {
        tree = new SysfsTree(folder);
        kernel = new FakeNetdevs(tree);
        source = kernel.source(clock);
    }

    @AfterEach
    void close() {
        source.close();
    }

    private Map<String, Double> scrape() {
        HostSnapshot host = source.read();
        return Series.of(out -> HostMetrics.write(host, out));
    }

    private ModuleReading module() {
        return source.read().interfaces().findFirst().orElseThrow().module().orElseThrow();
    }

    private void giveUpAfter(Duration timeout) {
        source.close();
        source = kernel.source(
                new HostSettings(tree.sysfs(), HostSettings.procfsBeside(tree.sysfs()), _ -> true, timeout), clock);
    }

    @ParameterizedTest
    @CsvSource({
        "mlx5, rx_prio3_pause, rx_prio3_pause_duration, rx_crc_errors_phy, 3",
        "bnxt_en, rx_pfc_ena_frames_pri3, pfc_pri3_rx_duration_us, rx_fcs_err_frames, 3",
        "ice, rx_priority_3_xoff.nic, , rx_crc_errors.nic, 3",
        "ionic, frames_rx_pripause, rx_pripause_3_1us_count, frames_rx_bad_fcs, all"
    })
    void everyDriverGivesTheSameSeries(String driver, String frames, String time, String crc, String priority) {
        Nic nic = kernel.on(tree.roce("rail0"), driver).add(frames, 40).add(crc, 2);
        nic.statistics.computeIfPresent(String.valueOf(time), (_, _) -> 1_500_000L);
        nic.statistics.put("rx0_packets", 9L);

        Map<String, Double> series = scrape();

        String labels = "{device=\"rail0\",direction=\"rx\",netdev=\"eth0\",port=\"1\",priority=\"%s\"}";
        assertThat(series)
                .containsEntry("rdmawatch_port_pause_frames_total" + labels.formatted(priority), 40.0)
                .containsEntry("rdmawatch_port_crc_errors_total{" + ETH0 + "}", 2.0);
        assertThat(series.get("rdmawatch_port_pause_seconds_total" + labels.formatted(3)))
                .isEqualTo(time == null ? null : 1.5);
        assertThat(Series.named(series, "rdmawatch_port_netdev_statistic")).isEmpty();
    }

    @Test
    void anotherDriverKeepsItsNamesButForThoseOfQueues() {
        Nic nic = kernel.on(tree.roce("rail0"), "other");
        List.of("rx_missed", "rx12_packets", "tx_queue_3_bytes", "[3]: rx_ucast", "ch0_poll", "tx-0.bytes")
                .forEach(name -> nic.statistics.put(name, 5L));

        assertThat(Series.named(scrape(), "rdmawatch_port_netdev_statistic"))
                .containsOnlyKeys("rdmawatch_port_netdev_statistic{counter=\"rx_missed\"," + ETH0 + "}");
    }

    @Test
    void anAgentsScrapeAsksNoInterfaceAndGetsTheLastPollsValues() {
        Nic nic = kernel.on(tree.roce("rail0"), "mlx5").add("rx_crc_errors_phy", 1);
        source.askOnlyInPolls();
        source.poll(source.read());
        nic.add("rx_crc_errors_phy", 1);
        kernel.asked.clear();

        assertThat(scrape()).containsEntry("rdmawatch_port_crc_errors_total{" + ETH0 + "}", 1.0);
        assertThat(kernel.asked).isEmpty();
    }

    @Test
    void aQueryThatBlocksCostsItsTimeOnceAndStartsNoOther() throws Exception {
        var firmware = new Semaphore(0);
        kernel.on(tree.roce("rail0"), "mlx5");
        kernel.on(tree.roce("rail1"), "mlx5").beforeStatistics = firmware::acquireUninterruptibly;
        giveUpAfter(Duration.ofMillis(700));

        assertThat(source.read().interfaces().map(each -> each.problem().orElse("read")))
                .containsExactly("read", "the kernel gave no response within 700ms");
        kernel.asked.clear();
        assertThat(scrape()).containsEntry("rdmawatch_port_netdev_read_success{" + ETH0 + "}", 0.0);
        assertThat(kernel.asked).isEmpty();

        firmware.release(Integer.MAX_VALUE);
        Await.until(
                "both are read",
                () -> source.read().interfaces().allMatch(each -> each.problem().isEmpty()));
    }

    @Test
    void aVlanIsFollowedDownToItsInterface() {
        AdapterFiles adapter = tree.roce("rail0");
        kernel.on(adapter, "mlx5");
        FakeNetdevs.address(adapter, 0, "fe80:0000:0000:0000:0000:00ff:fe00:0001", "eth0.100");
        tree.kernel("class/net/eth0.100/lower_eth0/ifindex", "1");

        assertThat(source.read().interfaces()).extracting(NetInterface::name).containsExactly("eth0");
        assertThat(kernel.asked).contains("statistics eth0");
    }

    @Test
    void aContainerWithoutTheHostsNetworkStillHasWhatSysfsShows() {
        kernel.on(tree.roce("rail0"), "mlx5").inThisNamespace = false;

        assertThat(scrape())
                .containsEntry("rdmawatch_port_netdev_read_success{" + ETH0 + "}", 0.0)
                .containsEntry("rdmawatch_port_mtu_bytes{" + ETH0 + "}", 9000.0);
        assertThat(kernel.asked).isEmpty();
        assertThat(PortNetwork.hiddenIn(source.read()).orElseThrow()).contains("rail0", "another network namespace");
    }

    @Test
    void aModuleIsReadOnceAMinuteAndWhenItsLinkChanges() {
        Nic nic = kernel.on(tree.roce("rail0"), "mlx5").plugIn(new SimModule("first", 1));
        source.read();
        nic.plugIn(new SimModule("second", 2));

        clock.advance(Duration.ofSeconds(59));
        assertThat(module().transceiver().map(Transceiver::partNumber)).contains("first");
        clock.advance(Duration.ofSeconds(1));
        assertThat(module().transceiver().map(Transceiver::partNumber)).contains("second");
        nic.down("the module has a problem").beforeEeprom = () -> {
            throw new IOException("input/output error");
        };
        assertThat(module().problem()).contains("the module is absent or cannot be read: input/output error");
    }

    @Test
    void anEmptyCageIsNotAsked() {
        kernel.on(tree.roce("rail0"), "mlx5").link = new NetdevQueries.LinkState(
                Optional.of(false),
                Optional.of(new LinkDownReason(LinkDownReason.Cause.UNPLUGGED, "no cable is plugged in")),
                Optional.empty());

        assertThat(module().problem()).contains("no module is plugged in");
        assertThat(kernel.asked).isNotEmpty().noneMatch(query -> query.startsWith("eeprom"));
    }

    @ParameterizedTest
    @CsvSource({"25, 0, 8, 11", "25, 17, 134, 153", "17, 0, 3, 21"})
    void noByteIsReadThatReadingWouldClear(byte identifier, int page, int firstFlag, int lastFlag) {
        Nic nic = kernel.on(tree.roce("rail0"), "mlx5").plugIn(new SimModule("SR4", 1));
        nic.eeprom.get(EepromPage.of(0))[0] = identifier;
        nic.eeprom.get(EepromPage.of(0))[147] = 0;

        source.read();

        assertThat(kernel.asked)
                .filteredOn(query -> query.startsWith("eeprom eth0 " + page + " "))
                .isNotEmpty()
                .allSatisfy(query -> {
                    int first = Integer.parseInt(query.split(" ", -1)[3]);
                    int end = first + Integer.parseInt(query.split(" ", -1)[4]);
                    assertThat(end <= firstFlag || first > lastFlag).as(query).isTrue();
                });
    }

    @Test
    void aModulesBiasIsScaledAsItSaysAndAPageThatIsNotOfferedCostsOnlyItsValues() {
        var module = new SimModule("SR4", 1);
        Nic nic = kernel.on(tree.roce("rail0"), "mlx5").plugIn(module);
        nic.eeprom.get(EepromPage.of(1))[160] |= 2 << 3;
        nic.eeprom.remove(EepromPage.of(2));

        var bias = module().transceiver()
                .orElseThrow()
                .diagnostics()
                .ofPort(Quantity.BIAS)
                .orElseThrow();

        assertThat(bias.values()).hasSize(4).startsWith(module.bias[0] * 8 / 1e6);
        assertThat(bias.alarm()).isEmpty();
    }

    @Test
    void aSlowModuleCostsNoStatisticsAndIsReadInALaterPoll() throws Exception {
        var bus = new Semaphore(0);
        kernel.on(tree.roce("rail0"), "mlx5").plugIn(new SimModule("SR4", 1)).beforeEeprom =
                bus::acquireUninterruptibly;
        giveUpAfter(Duration.ofMillis(700));

        assertThat(scrape())
                .containsKey("rdmawatch_port_crc_errors_total{" + ETH0 + "}")
                .doesNotContainKey("rdmawatch_port_module_temperature_celsius{" + ETH0 + "}");

        bus.release(Integer.MAX_VALUE);
        Await.until(
                "it is read", () -> scrape().containsKey("rdmawatch_port_module_temperature_celsius{" + ETH0 + "}"));
    }

    @Test
    void withoutTheCapabilityAllElseIsReadAndTheCableSaysWhy() {
        kernel.on(tree.roce("rail0"), "mlx5").plugIn(new SimModule("SR4", 1)).cabledTo("leaf1", "swp7");
        kernel.netAdmin = false;

        assertThat(scrape()).containsEntry("rdmawatch_port_netdev_read_success{" + ETH0 + "}", 1.0);
        var inventory = HostCables.of(source.read()).orElseThrow().cables(Observation.of());
        assertThat(inventory.notes()).singleElement().asString().contains("CAP_NET_ADMIN", "modules.conf");
        assertThat(inventory.cables().getFirst().id()).isEqualTo("rail0/1-leaf1/swp7");
    }
}
