package io.rdmawatch.testing;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.host.Qos;
import io.rdmawatch.platform.libc.KernelError;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.sim.host.CmisEeprom;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.HostSource;
import io.rdmawatch.source.host.InterfaceSource;
import io.rdmawatch.source.netdev.Neighbors;
import io.rdmawatch.source.netdev.NetdevQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Network interfaces in a {@link SysfsTree}, with the kernel and the lldpd that respond for them. */
public final class FakeNetdevs implements NetdevQueries {
    /** One interface. It starts up, with MTU 9000, PFC on priority 3 and every statistic of its driver at zero. */
    public final class Nic {
        public final String name;
        public final Map<String, Long> statistics = new LinkedHashMap<>();
        public final Map<String, Long> fec = new LinkedHashMap<>();
        public Optional<Qos> qos = Optional.of(new Qos(List.of(3), true));
        public LinkState link = LinkState.UNKNOWN;
        public boolean inThisNamespace = true;

        /** Runs at each query for its statistics. */
        public Query beforeStatistics = () -> {};

        public Query beforeEeprom = () -> {};

        /** By page; each has the 256 bytes that its offsets reach. */
        public final Map<EepromPage, byte[]> eeprom = new HashMap<>();

        private final Path folder;
        private String neighbor = "";

        private Nic(String name, Path folder, String driver) {
            this.name = name;
            this.folder = folder;
            nics.put(name, this);
            set("ifindex", Integer.toString(nics.size()))
                    .set("address", "02:00:00:00:00:01")
                    .set("mtu", "9000")
                    .set("operstate", "up");
            EthernetCatalogue.rows().stream()
                    .map(EthernetCatalogue.Row::counter)
                    .filter(row -> row.driver().equals(driver))
                    .forEach(row -> statistics.put(row.file(), 0L));
        }

        public Nic set(String file, String text) {
            AdapterFiles.write(folder.resolve(file), text);
            return this;
        }

        public Nic add(String statistic, long amount) {
            Map<String, Long> values = fec.containsKey(statistic) ? fec : statistics;
            values.put(statistic, requireNonNull(values.get(statistic), statistic) + amount);
            return this;
        }

        /** With an empty name, lldpd forgets the neighbor. */
        public Nic cabledTo(String switchName, String port) {
            neighbor = switchName.isEmpty() ? "" : """
                    {"name":"%s","chassis":[{"id":[{"type":"local","value":"id of %s"}],"name":[{"value":"%s"}]}],
                     "port":[{"id":[{"type":"ifname","value":"%s"}]}]}""".formatted(name, switchName, switchName, port);
            return this;
        }

        /** Its link is then up. */
        public Nic plugIn(SimModule module) {
            link = new LinkState(Optional.of(true), Optional.empty(), Optional.empty());
            IntStream.of(0, 1, 2, 0x11)
                    .forEach(page -> eeprom.put(EepromPage.of(page), CmisEeprom.page(module, page, true)));
            return this;
        }

        public Nic down(String reason) {
            link = new LinkState(
                    Optional.of(false),
                    Optional.of(new LinkDownReason(LinkDownReason.Cause.OTHER, reason)),
                    Optional.empty());
            return set("operstate", "down").cabledTo("", "");
        }
    }

    public interface Query {
        void run() throws IOException;
    }

    public final List<String> asked = new CopyOnWriteArrayList<>();
    public boolean netAdmin = true;
    private final Map<String, Nic> nics = new ConcurrentHashMap<>();
    private final SysfsTree tree;

    public FakeNetdevs(SysfsTree tree) {
        this.tree = tree;
    }

    /** The adapter's own interface. A RoCE port gets a link-local and an IPv4 address, at GID indexes 0 to 3. */
    public Nic on(AdapterFiles adapter, String driver) {
        boolean roce = adapter.kind() == AdapterFiles.Kind.ROCE;
        String name = (roce ? "eth" : "ib") + adapter.slot();
        if (roce) {
            address(adapter, 0, "fe80:0000:0000:0000:0000:00ff:fe00:0001", name);
            address(adapter, 2, "0000:0000:0000:0000:0000:ffff:0a00:000" + adapter.slot(), name);
        }
        return new Nic(name, adapter.file("device/net/" + name), driver);
    }

    /** An interface in the class folder, such as a member of {@link SysfsTree#bond}. */
    public Nic named(String name, String driver) {
        return new Nic(name, tree.sysfs().resolve("class/net/" + name), driver);
    }

    /** Its RoCE v1 entry at the index, and its v2 entry at the next. */
    public static void address(AdapterFiles adapter, int index, String gid, String netdev) {
        for (int version = 0; version < 2; version++) {
            adapter.set("ports/1/gids/" + (index + version), gid)
                    .set("ports/1/gid_attrs/ndevs/" + (index + version), netdev)
                    .set("ports/1/gid_attrs/types/" + (index + version), version == 0 ? "IB/RoCE v1" : "RoCE v2");
        }
    }

    public InterfaceSource source(InstantSource clock) {
        return source(HostSettings.of(tree.sysfs()), clock);
    }

    public InterfaceSource source(HostSettings settings, InstantSource clock) {
        return new InterfaceSource(
                new HostSource(settings, clock),
                settings,
                this,
                Optional.of(new Neighbors(() -> nics.values().stream()
                        .map(nic -> nic.neighbor)
                        .filter(json -> !json.isEmpty())
                        .collect(Collectors.joining(",", "{\"lldp\":[{\"interface\":[", "]}]}")))));
    }

    @Override
    public boolean has(Netdev netdev) {
        return nics.containsKey(netdev.name()) && find(netdev).inThisNamespace;
    }

    @Override
    public Map<String, Long> statistics(Netdev netdev, Predicate<String> wanted) throws IOException {
        asked.add("statistics " + netdev.name());
        find(netdev).beforeStatistics.run();
        var values = new LinkedHashMap<>(find(netdev).statistics);
        values.keySet().removeIf(wanted.negate());
        return values;
    }

    @Override
    public LinkState linkState(Netdev netdev, boolean withLinkDowns) {
        LinkState link = find(netdev).link;
        return new LinkState(link.up(), link.downReason(), link.linkDowns().filter(_ -> withLinkDowns));
    }

    @Override
    public Map<String, Long> fecStatistics(Netdev netdev) {
        asked.add("fec " + netdev.name());
        return find(netdev).fec;
    }

    @Override
    public Optional<Qos> qos(Netdev netdev) {
        asked.add("qos " + netdev.name());
        return find(netdev).qos;
    }

    @Override
    public Optional<byte[]> eeprom(Netdev netdev, EepromPage page, int offset, int length) throws IOException {
        if (!netAdmin) {
            throw new KernelError(KernelError.EPERM);
        }
        asked.add("eeprom " + netdev.name() + " " + page.number() + " " + offset + " " + length);
        find(netdev).beforeEeprom.run();
        return Optional.ofNullable(find(netdev).eeprom.get(page))
                .map(bytes -> Arrays.copyOfRange(bytes, offset, offset + length));
    }

    private Nic find(Netdev netdev) {
        return requireNonNull(nics.get(netdev.name()));
    }
}
