package io.rdmawatch.model.owner;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.owner.Allocations.Allocation;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnersTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "fe80:0000:0000:0000:0812:34ff:fe56:789a, 0a:12:34:56:78:9a",
        "FE80:0000:0000:0000:0005:C1FF:FE0A:0B0C, 02:05:c1:0a:0b:0c",
        "0000:0000:0000:0000:0000:0000:0000:0000,",
        "fe80:0000:0000:0000:0812:3400:0056:789a,",
        "fe80:0000:0000:0000:0812:34ff:fe56:789z,",
        "'',"
    })
    void onlyALinkLocalGidMadeFromAMacGivesOne(String gid, String mac) {
        assertThat(Ec2Instance.macOf(gid)).isEqualTo(Optional.ofNullable(mac));
    }

    @Test
    void aRocePortHasNoEniEvenIfItsMacHasOne() {
        var tree = new SysfsTree(folder);
        var instance = new Ec2Instance(
                "i-1",
                "",
                "",
                "",
                Map.of(tree.efa("efa_0").mac(), "eni-1", tree.roce("mlx5_0").mac(), "eni-2"));
        assertThat(tree.read().devices()).extracting(instance::eniOf).containsExactly("eni-1", "");
    }

    @Test
    void aDeviceIsFoundByEachAllocatorsNameForIt() {
        var tree = new SysfsTree(folder);
        tree.roce("mlx5_0");
        HostDevice device = tree.read().devices().getFirst();
        String address = device.identity().pciAddress();
        var allocations = new Allocations(List.of(
                given("by-name", "mlx5_0"),
                given("by-name", "mlx5_0"),
                given("sriov", address),
                given("dra", "pci-" + address.replaceAll("[:.]", "-")),
                given("netdev", "eth0"),
                given("gpu", "0"),
                given("blank", "")));
        assertThat(allocations.holdersOf(device))
                .extracting(holder -> holder.pod().name())
                .containsExactly("by-name", "dra", "netdev", "sriov");
    }

    @Test
    void theSimulatedHostHasAnEniForEachEfaAndNamesAllHoldersOfItsSharedPort() {
        Map<String, Double> series =
                Series.parse(Run.rdmawatch("metrics", "--simulate").out());
        assertThat(Series.named(series, "rdmawatch_port_info").keySet())
                .filteredOn(name -> name.contains("driver=\"efa\""))
                .hasSize(4)
                .allMatch(name -> name.contains("eni_id=\"eni-"));
        assertThat(Series.named(series, "rdmawatch_device_pod_info"))
                .hasSize(5)
                .containsKey(
                        "rdmawatch_device_pod_info{container=\"cache\",device=\"mlx5_2\",namespace=\"storage\",pod=\"cache-0\"}");
        assertThat(series)
                .containsEntry("rdmawatch_device_pods{device=\"mlx5_2\"}", 2.0)
                .containsEntry("rdmawatch_device_pods{device=\"rdmap22s0\"}", 0.0);
    }

    private static Allocation given(String pod, String deviceId) {
        return new Allocation(new Holder(new PodName("ns", pod), "main"), deviceId);
    }
}
