package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.NetInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The modules of this host's RoCE ports. Lanes and limits are in the API. */
final class ModuleMetrics {
    private static final Family INFO =
            Family.gauge("rdmawatch_port_module_info", "The module or cable in a RoCE port; always 1.");
    private static final Family TEMPERATURE =
            Family.gauge("rdmawatch_port_module_temperature_celsius", "The temperature of that module.");
    private static final Family LIGHT = Family.gauge(
            "rdmawatch_port_module_min_receive_power_watts",
            "The light on its weakest lane, while the link is up and every lane has some.");

    private record Plugged(String device, int port, String netdev, Transceiver module) {
        Labels labels(String... more) {
            return Labels.of(Stream.concat(
                            Stream.of("device", device, "port", Integer.toString(port), "netdev", netdev),
                            Stream.of(more))
                    .toArray(String[]::new));
        }
    }

    private ModuleMetrics() {}

    static void write(HostSnapshot host, MetricWriter out) {
        var all = new ArrayList<Plugged>();
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                for (NetInterface each : port.network().interfaces()) {
                    each.module()
                            .flatMap(ModuleReading::transceiver)
                            .ifPresent(
                                    module -> all.add(new Plugged(device.name(), port.number(), each.name(), module)));
                }
            }
        }
        out.begin(INFO);
        for (Plugged each : all) {
            Transceiver module = each.module();
            out.count(
                    each.labels(
                            "vendor",
                            module.vendor(),
                            "part_number",
                            module.partNumber(),
                            "serial_number",
                            module.serialNumber(),
                            "kind",
                            WireName.of(module.kind())),
                    1);
        }
        write(TEMPERATURE, Quantity.TEMPERATURE, Measurement::max, all, out);
        write(LIGHT, Quantity.RECEIVE_POWER, Measurement::min, all, out);
    }

    private static void write(
            Family family,
            Quantity quantity,
            ToDoubleFunction<Measurement> value,
            List<Plugged> all,
            MetricWriter out) {
        out.begin(family);
        all.forEach(each -> each.module()
                .diagnostics()
                .ofPort(quantity)
                .ifPresent(measured -> out.value(each.labels(), value.applyAsDouble(measured))));
    }
}
