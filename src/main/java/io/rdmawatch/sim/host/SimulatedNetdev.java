package io.rdmawatch.sim.host;

import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.host.Qos;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.source.netdev.NetdevQueries.LinkState;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ToDoubleFunction;

/** The network interface of a simulated mlx5 port. A RoCE one has PFC on priority 3, and the pauses of a busy, healthy network. */
final class SimulatedNetdev {
    private static final int LOSSLESS = 3;
    private static final String NO_GID = "0000:0000:0000:0000:0000:0000:0000:0000";

    final Netdev id;
    private final AdapterFiles files;
    private final boolean roce;
    private final SimModule module;
    private final Set<HostFault> faults = ConcurrentHashMap.newKeySet();
    private volatile Map<String, Long> statistics = Map.of();
    private volatile boolean up = true;

    SimulatedNetdev(AdapterFiles files) {
        this.files = files;
        this.roce = files.kind() == AdapterFiles.Kind.ROCE;
        this.id = new Netdev((roce ? "eth" : "ib") + files.slot(), files.slot() + 2, files.mac());
        this.module = new SimModule("SIM-400G-SR4", files.slot());
        set("ifindex", Integer.toString(id.index()));
        set("address", id.address());
        set("mtu", roce ? "9000" : "4092");
        set("operstate", "up");
        if (roce) {
            String linkLocal = "fe80:0000:0000:0000:085e:faff:fe00:%04x".formatted(files.slot());
            setGids(0, linkLocal);
            setGids(2, "0000:0000:0000:0000:0000:ffff:0a%02x:0001".formatted(files.slot()));
        }
    }

    void inject(HostFault fault) {
        faults.add(fault);
        if (fault == HostFault.WRONG_MTU) {
            set("mtu", "1500");
        } else if (fault == HostFault.NO_ADDRESS) {
            setGids(2, NO_GID);
        } else if (fault == HostFault.HOT_MODULE) {
            module.celsius = 83.5;
        }
    }

    boolean has(HostFault fault) {
        return faults.contains(fault);
    }

    int slot() {
        return files.slot();
    }

    /** {@code age} gives the seconds for which a fault has lasted. */
    void advance(boolean linkUp, long linkDowns, double received, double sent, ToDoubleFunction<HostFault> age) {
        if (linkUp != up) {
            set("operstate", linkUp ? "up" : "down");
            up = linkUp;
        }
        var values = new LinkedHashMap<String, Long>();
        for (EthernetCatalogue.Row row : EthernetCatalogue.rows()) {
            String name = row.counter().file();
            // Pause counters exist only where that kind of pause is on.
            boolean offered = !name.contains("_pause")
                    || name.contains("storm")
                    || (name.contains("prio" + LOSSLESS) && !has(HostFault.PFC_OFF));
            if (row.counter().driver().equals("mlx5") && offered) {
                values.put(name, 0L);
            }
        }
        ObjDoubleConsumer<String> count = (name, value) -> values.replace(name, (long) value);
        double paused = 1e-6 * sent + 700_000 * age.applyAsDouble(HostFault.PAUSED);
        double pausing = 1e-7 * received + 800_000 * age.applyAsDouble(HostFault.PAUSE_STORM);
        count.accept("rx_prio3_bytes", received);
        count.accept("tx_prio3_bytes", sent);
        count.accept("rx_prio3_pause_duration", paused);
        count.accept("rx_prio3_pause", paused / 20);
        count.accept("tx_prio3_pause_duration", pausing);
        count.accept("tx_prio3_pause", pausing / 20);
        count.accept("tx_pause_storm_warning_events", age.applyAsDouble(HostFault.PAUSE_STORM) / 10);
        count.accept("rx_prio3_discards", 50 * age.applyAsDouble(HostFault.LOSSLESS_DROPS));
        count.accept("rx_discards_phy", 50 * age.applyAsDouble(HostFault.LOSSLESS_DROPS));
        count.accept("rx_pcs_symbol_err_phy", 5 * age.applyAsDouble(HostFault.NOISY_CABLE));
        count.accept("rx_crc_errors_phy", 2 * age.applyAsDouble(HostFault.NOISY_CABLE));
        count.accept("rx_corrected_bits_phy", 1e-9 * received + 1e6 * age.applyAsDouble(HostFault.NOISY_CABLE));
        count.accept("link_down_events_phy", (double) linkDowns);
        statistics = values;
    }

    Map<String, Long> statistics() {
        return statistics;
    }

    LinkState linkState() {
        LinkDownReason reason = has(HostFault.PORT_DOWN)
                ? new LinkDownReason(LinkDownReason.Cause.UNPLUGGED, "no cable is plugged in")
                : new LinkDownReason(LinkDownReason.Cause.SIGNAL, "the signal is bad (too many physical errors)");
        return new LinkState(Optional.of(up), Optional.of(reason).filter(_ -> roce && !up), Optional.empty());
    }

    byte[] eeprom(int page) throws IOException {
        if (has(HostFault.PORT_DOWN)) {
            throw new IOException("input/output error");
        }
        return CmisEeprom.page(module, page, up);
    }

    Qos qos() {
        return new Qos(has(HostFault.PFC_OFF) ? List.of() : List.of(LOSSLESS), true);
    }

    /** Its entry in the output of lldpctl. */
    Optional<String> lldpNeighbor() {
        int leaf = has(HostFault.MISCABLED) ? files.slot() ^ 1 : files.slot();
        return Optional.of("""
                {"name":"%s","chassis":[{"id":[{"type":"mac","value":"02:00:00:00:01:%02x"}],"name":[{"value":"roce-leaf%d"}]}],
                 "port":[{"id":[{"type":"ifname","value":"swp%d"}]}]}""".formatted(id.name(), leaf, leaf, has(HostFault.MISCABLED) ? 2 : 1))
                .filter(_ -> roce && up);
    }

    /** Each address has two entries. */
    private void setGids(int first, String gid) {
        for (int index = first; index <= first + 1; index++) {
            files.set("ports/1/gids/" + index, gid)
                    .set("ports/1/gid_attrs/ndevs/" + index, id.name())
                    .set("ports/1/gid_attrs/types/" + index, index == first ? "IB/RoCE v1" : "RoCE v2");
        }
    }

    private void set(String file, String text) {
        files.set("device/net/" + id.name() + "/" + file, text);
    }
}
