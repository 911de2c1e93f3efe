package io.rdmawatch.health;

import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.health.Finding;
import io.rdmawatch.model.health.FindingKind;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.health.PortMemory;
import io.rdmawatch.model.health.PortMemory.Held;
import io.rdmawatch.model.health.Severity;
import io.rdmawatch.model.health.Subject;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Judges one port in one poll, whether it was read, is gone, or could not be read. */
final class PortJudge {
    /** A port's new memory, what is wrong with it now, and what happened to it. */
    record Outcome(PortMemory memory, List<Finding> findings, List<Event> events) {}

    private final Poll poll;
    private final List<Held> held = new ArrayList<>();
    private final List<Finding> current = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();

    PortJudge(Poll poll) {
        this.poll = poll;
    }

    /** Whether the default rules cover a device. One that was covered stays so when its firmware starts to refuse. */
    static boolean isCovered(HostDevice device, boolean expected) {
        return !device.identity().virtualFunction() && (!device.restricted() || expected);
    }

    Outcome read(@Nullable PortMemory remembered, HostDevice device, HostPort port) {
        PortMemory earlier = sameCard(remembered, device, port);
        boolean covered = isCovered(device, earlier.expected());
        keepHeld(earlier);
        var counters = new CounterWatch(poll, earlier, port, covered);
        counters.follow(port.counters());
        if (device.ports().getFirst().number() == port.number()) {
            counters.follow(device.counters());
        }
        counters.findings().forEach(this::hold);
        boolean up = port.stateId().isPresent() ? port.isLinkUp() : earlier.up();
        if (covered) {
            judgeLink(earlier, port, up);
            current.addAll(new PortConditions(poll, earlier, device, port).findings());
        }
        return outcome(new PortMemory(
                earlier.device(),
                earlier.port(),
                earlier.label(),
                earlier.guid(),
                covered && (earlier.expected() || up),
                up,
                earlier.best(),
                counters.memory(),
                held));
    }

    /** For an expected port that is no longer there. Its counters will start anew if it returns. */
    Outcome gone(PortMemory earlier, String key) {
        keepHeld(earlier);
        String place = key.startsWith(earlier.device() + "/") ? "" : " from " + key.substring(0, key.indexOf('/'));
        missing(earlier, FindingKind.DEVICE_GONE, "the device is gone" + place, "the device was gone");
        return outcome(earlier.with(false, Continuity.afterReboot(earlier).counters(), held));
    }

    /** For a port whose device could not be read: nothing is learned, and what was held still holds. */
    Outcome unread(PortMemory earlier) {
        keepHeld(earlier);
        return outcome(earlier.with(earlier.up(), earlier.counters(), held));
    }

    private void judgeLink(PortMemory earlier, HostPort port, boolean up) {
        String name = "port " + port.number();
        if (!earlier.expected() || port.stateId().isEmpty()) {
            return;
        }
        if (!up) {
            missing(earlier, FindingKind.PORT_DOWN, name + " is " + stateOf(port), name + " was down");
        } else if (!earlier.up()) {
            event(earlier, "port_up", Severity.INFO, name + " is up");
        }
    }

    /** As sysfs spells it: {@code DOWN (Polling)}. */
    static String stateOf(HostPort port) {
        return port.state().label.toUpperCase(Locale.ROOT) + " (" + port.physicalState().label + ")";
    }

    private void missing(PortMemory port, FindingKind kind, String present, String past) {
        if (poll.settling()) {
            current.add(poll.finding(port, FindingKind.STARTING, Health.UNKNOWN, "", "not up yet after the boot"));
            return;
        }
        if (port.up() || port.held().stream().noneMatch(each -> each.finding().kind() == kind)) {
            event(port, kind.word(), Severity.CRITICAL, present);
        }
        current.add(poll.finding(port, kind, Health.UNHEALTHY, "", present + ", and was up before"));
        held.removeIf(each -> each.finding().counter().isEmpty());
        hold(poll.finding(
                port,
                kind,
                Health.UNHEALTHY,
                "",
                past + " in the last " + GoDuration.format(poll.rules().hold())));
    }

    /** The memory under the port's present name. Another card in its slot is expected too, but starts clean. */
    private PortMemory sameCard(@Nullable PortMemory remembered, HostDevice device, HostPort port) {
        String guid = Continuity.guidOf(device);
        boolean replaced = remembered != null
                && Continuity.bothKnown(remembered.guid(), guid)
                && !remembered.guid().equals(guid);
        PortMemory kept = replaced ? null : remembered;
        var memory = new PortMemory(
                device.name(),
                port.number(),
                device.label(port),
                guid.isEmpty() && kept != null ? kept.guid() : guid,
                remembered != null && remembered.expected(),
                kept != null && kept.up(),
                PortConditions.best(kept == null ? PortMemory.Best.NONE : kept.best(), device, port),
                kept == null ? Map.of() : kept.counters(),
                kept == null ? List.of() : kept.held());
        if (replaced && memory.expected()) {
            event(memory, "adapter_replaced", Severity.INFO, "another adapter is in this slot, with GUID " + guid);
        }
        return memory;
    }

    private void keepHeld(PortMemory earlier) {
        for (Held each : earlier.held()) {
            if (poll.clock() - each.lastSeen() < poll.rules().hold().toMillis()) {
                held.add(each);
            }
        }
    }

    /** Replaces what it outweighs. A worse finding about the same counter runs out in its own time. */
    private void hold(Finding finding) {
        held.removeIf(each -> each.finding().counter().equals(finding.counter())
                && each.finding().health().compareTo(finding.health()) <= 0);
        held.add(new Held(finding, poll.clock()));
    }

    private void event(PortMemory port, String kind, Severity severity, String text) {
        events.add(new Event(
                poll.time(), Subject.port(port.device(), port.port()), kind, severity, port.label() + ": " + text));
    }

    /** Each cause is shown once: as it is now, or else as the worst that is held. */
    private Outcome outcome(PortMemory memory) {
        var shown = new ArrayList<>(current);
        var causes = new HashSet<String>();
        for (Held each : held) {
            Finding finding = each.finding();
            boolean isCurrent = current.stream().anyMatch(now -> now.kind() == finding.kind());
            if (!isCurrent && !poll.rules().thresholds().isOff(finding.counter()) && causes.add(finding.counter())) {
                shown.add(finding);
            }
        }
        return new Outcome(memory, shown, events);
    }
}
