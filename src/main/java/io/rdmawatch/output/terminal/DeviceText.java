package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostStatus;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortAddress;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.model.host.PortRate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One device: what it is, its verdict, and every counter with its meaning. */
public final class DeviceText {
    private static final int LABEL_WIDTH = 10;
    private static final int NARROWEST_MEANING = 26;

    private final HostStatus status;
    private final HostDevice device;
    private final Screen screen;
    private final List<String> lines = new ArrayList<>();

    private DeviceText(HostStatus status, HostDevice device, Screen screen) {
        this.status = status;
        this.device = device;
        this.screen = screen;
    }

    public static List<String> lines(HostStatus status, HostDevice device, Screen screen) {
        var text = new DeviceText(status, device, screen);
        text.identity();
        device.ports().forEach(text::port);
        if (!device.counters().values().isEmpty()) {
            text.heading("The whole device");
            text.counters(device.counters());
        }
        return text.lines;
    }

    private void identity() {
        DeviceIdentity identity = device.identity();
        lines.add(screen.paint(Style.BOLD, device.name()));
        field(
                "Model",
                identity.efa() ? "EFA" : identity.hcaType(),
                identity.boardId(),
                identity.virtualFunction() ? "virtual function" : "");
        field("Driver", identity.driver());
        field("Firmware", identity.firmware());
        field("PCI", identity.pciAddress(), device.pcie().label());
        field("ENI", status.owners().eniOf(device));
        status.owners().podsOf(device).forEach(pod -> field("Pod", pod.label()));
        field(
                "Unread",
                device.attempt().problem(),
                device.restricted() ? "the firmware bars this function from its counters" : "");
        device.problems().forEach(problem -> field("Unread", problem));
        for (Finding finding : status.findingsOn(device)) {
            field(
                    "Finding",
                    finding.text()
                            + finding.context()
                                    .silence()
                                    .map(silence -> " (" + silence + ")")
                                    .orElse(""));
            field("To do", finding.action());
        }
    }

    private void port(HostPort port) {
        PortAddress address = port.address();
        heading("Port " + port.number());
        field("State", port.state().label, port.physicalState().label);
        field("Rate", port.capacity().map(this::rateOf).orElse(""));
        status.verdict()
                .roleOf(device, port)
                .ifPresent(role -> field("Role", WireName.of(role.kind) + " (" + role.reason + ")"));
        port.netdev()
                .bond()
                .ifPresent(bond -> bond.members()
                        .forEach(member -> field(
                                "Member",
                                member.name(),
                                WireName.of(member.state()).replace('_', ' '),
                                member.rate().map(PortRate::label).orElse(""))));
        field(
                "Address",
                address.netdev(),
                address.isInfiniBand() ? "LID " + address.lid() : "",
                address.isInfiniBand()
                        ? "GUID " + address.guid()
                        : address.gid().isEmpty() ? "" : "GID " + address.gid());
        port.network().interfaces().forEach(this::netInterface);
        if (port.network().hidden()) {
            field("Unread", "its interface is in another network namespace; " + PortNetwork.HIDDEN_FIX);
        }
        port.network().gids().forEach(gid -> field("GID " + gid.index(), gid.address(), gid.type(), gid.netdev()));
        field(
                "Verdict",
                status.verdict().healthOf(device, port).map(Health::wireName).orElse("unused"));
        counters(port.counters());
    }

    private void netInterface(NetInterface each) {
        field(
                "Interface",
                each.name(),
                each.link().map(up -> up ? "up" : "down").orElse("")
                        + each.downReason().map(reason -> ": " + reason.text()).orElse(""),
                each.mtu().isPresent() ? "MTU " + each.mtu().getAsInt() : "",
                each.qos().map(qos -> qos.pfc() + ", trust " + qos.trust()).orElse(""));
        each.neighbor().ifPresent(far -> field("Switch", far.label(), far.current() ? "" : "as last seen"));
        each.module().ifPresent(this::module);
        field("Unread", each.problem().orElse(""));
    }

    private void module(ModuleReading reading) {
        reading.transceiver()
                .ifPresent(module -> field(
                        "Module",
                        (module.vendor() + " " + module.partNumber()).strip(),
                        module.serialNumber(),
                        module.kind().noun,
                        module.diagnostics()
                                .temperatureCelsius()
                                .map(measured -> Quantity.TEMPERATURE.format(measured.max()))
                                .orElse("")));
        reading.problem().ifPresent(problem -> field("Module", problem));
    }

    /** An EFA makes up its width and generation. */
    private String rateOf(PortRate rate) {
        return device.identity().efa() || rate.lanes() == 0
                ? rate.label()
                : rate.label() + " (" + (rate.lanes() + "x " + rate.generation()).strip() + ")";
    }

    private void counters(HostCounters counters) {
        var byClass = new EnumMap<CounterClass, List<Counter>>(CounterClass.class);
        Stream.concat(counters.values().keySet().stream(), counters.unreadable().stream())
                .sorted(Comparator.comparing(Counter::label, String.CASE_INSENSITIVE_ORDER))
                .forEach(counter -> byClass.computeIfAbsent(counter.counterClass(), _ -> new ArrayList<>())
                        .add(counter));
        byClass.forEach((counterClass, group) -> {
            heading(Character.toUpperCase(counterClass.label.charAt(0)) + counterClass.label.substring(1));
            int width = group.stream()
                    .mapToInt(counter -> TextWidth.of(counter.label())
                            + 2
                            + valueOf(counter, counters).length())
                    .max()
                    .orElseThrow();
            group.forEach(counter -> counter(counter, counters, width));
        });
    }

    /** {@code width} is that of the name and the value together. */
    private void counter(Counter counter, HostCounters counters, int width) {
        String value = valueOf(counter, counters);
        boolean alarming =
                counter.counterClass().isError() && counters.value(counter).orElse(0) != 0;
        String start = "  " + SafeText.of(counter.label())
                + " ".repeat(width - TextWidth.of(counter.label()) - value.length())
                + screen.paint(alarming ? Style.YELLOW : Style.PLAIN, value);
        String meaning = counter.meaning()
                + (counter.scale() == 1 ? "" : " Four times the file's number.")
                + (counters.isSaturated(counter) ? " Saturated: it cannot increase further." : "");
        int indent = width + 4;
        if (screen.width() - indent < NARROWEST_MEANING) {
            lines.add(start);
            lines.addAll(Prose.wrap("      ", meaning, screen.width()));
            return;
        }
        List<String> wrapped = Prose.wrap(" ".repeat(indent), meaning, screen.width());
        lines.add(start + "  " + wrapped.getFirst().stripLeading());
        lines.addAll(wrapped.subList(1, wrapped.size()));
    }

    private static String valueOf(Counter counter, HostCounters counters) {
        OptionalLong value = counters.value(counter);
        return value.isPresent() ? String.format(Locale.ROOT, "%,d", counter.scaled(value.getAsLong())) : "unread";
    }

    private void heading(String text) {
        lines.add("");
        lines.add(screen.paint(Style.BOLD, text));
    }

    private void field(String label, String... parts) {
        String text = Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
        if (!text.isEmpty()) {
            lines.addAll(Prose.wrap("  " + label + " ".repeat(LABEL_WIDTH - label.length()), text, screen.width()));
        }
    }
}
