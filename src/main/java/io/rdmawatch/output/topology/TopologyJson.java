package io.rdmawatch.output.topology;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.EndJson;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The cabling as {@code topology --format json} gives it. */
public record TopologyJson(
        Instant time, boolean simulated, List<SwitchJson> switches, List<HostJson> hosts, List<CableJson> cables) {
    public record SwitchJson(@JsonUnwrapped EndJson device, int level) {}

    /** Hosts that share most of their leaves have one group, counted from 1. */
    public record HostJson(String name, int group, List<String> rails) {}

    /** An internal one joins two chips of a director. */
    public record CableJson(EndJson a, EndJson b, Optional<Integer> lanes, Optional<String> speed, boolean internal) {
        static CableJson of(Cable cable) {
            Optional<LinkRate> rate = Optional.ofNullable(cable.bestRate());
            return new CableJson(
                    EndJson.of(cable.a()),
                    EndJson.of(cable.b()),
                    rate.map(LinkRate::lanes),
                    rate.map(known -> known.speed().name()),
                    cable.isInternal());
        }
    }

    public static TopologyJson of(Wiring wiring, Instant time, boolean simulated) {
        List<List<Wiring.Host>> groups = wiring.groups();
        return new TopologyJson(
                time,
                simulated,
                wiring.switches().stream()
                        .map(each -> new SwitchJson(EndJson.ofDevice(each.end()), each.level()))
                        .toList(),
                IntStream.range(0, groups.size())
                        .boxed()
                        .flatMap(
                                i -> groups.get(i).stream().map(host -> new HostJson(host.name(), i + 1, host.rails())))
                        .toList(),
                wiring.links().stream().map(CableJson::of).toList());
    }
}
