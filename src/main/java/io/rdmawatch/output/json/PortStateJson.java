package io.rdmawatch.output.json;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.host.Bond;
import io.rdmawatch.model.host.Gid;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortRate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The link of one of this host's ports. */
public record PortStateJson(
        PortState state,
        PhysicalState physicalState,
        Optional<Long> rateBytesPerSecond,
        @Nullable String netdev,
        Optional<BondJson> bond,
        List<NetInterface> interfaces,
        boolean interfacesHidden,
        List<Gid> gids) {
    record BondJson(String name, Optional<Long> capacityBytesPerSecond, List<MemberJson> members) {
        static BondJson of(Bond bond) {
            return new BondJson(
                    bond.name(),
                    bond.capacity().map(PortStateJson::bytesOf),
                    bond.members().stream().map(MemberJson::of).toList());
        }
    }

    record MemberJson(String name, Bond.State state, Optional<Long> rateBytesPerSecond) {
        static MemberJson of(Bond.Member member) {
            return new MemberJson(member.name(), member.state(), member.rate().map(PortStateJson::bytesOf));
        }
    }

    public static PortStateJson of(HostPort port) {
        return new PortStateJson(
                port.state(),
                port.physicalState(),
                port.linkRate().map(PortStateJson::bytesOf),
                Values.textIfAny(port.address().netdev()),
                port.netdev().bond().map(BondJson::of),
                port.network().interfaces(),
                port.network().hidden(),
                port.gids());
    }

    private static long bytesOf(PortRate rate) {
        return (long) rate.bytesPerSecond();
    }
}
