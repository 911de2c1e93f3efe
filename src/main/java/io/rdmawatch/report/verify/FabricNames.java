package io.rdmawatch.report.verify;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Hostlist;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The devices of a fabric by every name that a plan may have for them, in any case and with or without a domain. */
final class FabricNames {
    private static final Pattern GUID = Pattern.compile("(?:0x|[sh]-?)?(\\p{XDigit}{15,16})");
    private static final Pattern MODULE_ZEROS = Pattern.compile("(?<=/[ls])0++(?=\\d)");

    private final Topology topology;
    private final Map<String, Set<Long>> switches = new HashMap<>();
    private final Set<String> directors = new HashSet<>();
    private final Map<String, Host> hosts = new HashMap<>();
    private final Set<String> rails = new HashSet<>();

    FabricNames(Wiring wiring) {
        topology = wiring.topology();
        for (FabricDevice device : topology.devices()) {
            if (device.kind() != NodeKind.ADAPTER) {
                String managed = keyOf(Naming.of(device.kind(), device.name()).shortName());
                Stream.of(
                                managed,
                                keyOf(device.name()),
                                keyOf(topology.end(device, 0).shortName()))
                        .forEach(name -> switches.computeIfAbsent(name, _ -> HashSet.newHashSet(1))
                                .add(device.guid()));
                if (managed.matches(".*/l\\d++/u\\d++")) {
                    directors.add(managed.substring(0, managed.lastIndexOf("/l")));
                }
            }
        }
        for (Host host : wiring.hosts()) {
            hosts.merge(
                    keyOf(host.name()),
                    host,
                    (one, other) -> new Host(
                            one.name(),
                            Stream.concat(one.cables().stream(), other.cables().stream())
                                    .toList()));
            host.rails().forEach(rail -> rails.add(keyOf(rail)));
        }
    }

    static String keyOf(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.indexOf('/') < 0 ? lower : MODULE_ZEROS.matcher(lower).replaceAll("");
    }

    Optional<FabricDevice> withGuid(String name) {
        Matcher guid = GUID.matcher(keyOf(name));
        return guid.matches()
                ? topology.device(Long.parseUnsignedLong(requireNonNull(guid.group(1)), 16))
                : Optional.empty();
    }

    boolean isDirector(String name) {
        return directors.contains(keyOf(name)) || directors.contains(keyOf(Hostlist.withoutDomain(name)));
    }

    /** The switches or routers that go by this name. */
    Set<Long> switches(String name, String module) {
        return switches.getOrDefault(
                keyOf(name) + module, switches.getOrDefault(keyOf(Hostlist.withoutDomain(name)) + module, Set.of()));
    }

    Optional<Host> host(String name) {
        return Optional.ofNullable(hosts.get(keyOf(Hostlist.withoutDomain(name))));
    }

    /** Whether any host has an adapter of this name. */
    boolean isRail(String key) {
        return rails.contains(key);
    }
}
