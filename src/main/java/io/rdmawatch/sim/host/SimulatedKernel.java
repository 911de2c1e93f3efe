package io.rdmawatch.sim.host;

import io.rdmawatch.model.host.Qos;
import io.rdmawatch.source.netdev.NetdevQueries;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Responds for the simulated host's network interfaces, as mlx5 would. */
record SimulatedKernel(List<SimulatedNetdev> netdevs) implements NetdevQueries {
    @Override
    public boolean has(Netdev netdev) {
        return netdevs.stream().anyMatch(each -> each.id.equals(netdev));
    }

    @Override
    public Map<String, Long> statistics(Netdev netdev, Predicate<String> wanted) {
        var values = new LinkedHashMap<>(find(netdev).statistics());
        values.keySet().removeIf(wanted.negate());
        return values;
    }

    @Override
    public LinkState linkState(Netdev netdev, boolean withLinkDowns) {
        return find(netdev).linkState();
    }

    @Override
    public Map<String, Long> fecStatistics(Netdev netdev) {
        Map<String, Long> values = find(netdev).statistics();
        return new TreeMap<>(Map.of(
                "fec_corrected_blocks", values.getOrDefault("rx_corrected_bits_phy", 0L) / 2,
                "fec_uncorrectable_blocks", values.getOrDefault("rx_crc_errors_phy", 0L) / 2));
    }

    @Override
    public Optional<Qos> qos(Netdev netdev) {
        return Optional.of(find(netdev).qos());
    }

    @Override
    public Optional<byte[]> eeprom(Netdev netdev, EepromPage page, int offset, int length) throws IOException {
        return Optional.of(Arrays.copyOfRange(find(netdev).eeprom(page.number()), offset, offset + length));
    }

    private SimulatedNetdev find(Netdev netdev) {
        return netdevs.stream()
                .filter(each -> each.id.equals(netdev))
                .findFirst()
                .orElseThrow();
    }
}
