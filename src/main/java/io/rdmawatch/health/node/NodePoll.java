package io.rdmawatch.health.node;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Poll;
import io.rdmawatch.health.SignalJudge;
import io.rdmawatch.health.SignalRules;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.PortRole;
import io.rdmawatch.model.health.SignalState.Held;
import io.rdmawatch.model.host.HostDevice;

/**
 * One poll of this host, as all its rules see it.
 *
 * @param booting whether the machine is in its first five minutes
 * @param rebooted whether the state began in an earlier boot
 */
record NodePoll(Poll shared, boolean booting, boolean rebooted) {
    HealthRules rules() {
        return shared.rules();
    }

    /** Whether remembered ports may still come and go: drivers are reloaded and interfaces bounced during a boot. */
    boolean settling() {
        return booting && rebooted;
    }

    /** Whether the default rules cover a port. Virtual functions come and go, unless the operator calls them rails. */
    boolean covers(HostDevice device, PortRole role) {
        return role.kind != PortRole.Kind.IGNORED
                && (role == PortRole.NAMED || !device.identity().virtualFunction());
    }

    /** A finding of this poll that is to outlast its cause. */
    Held held(HostPortState port, FindingKind kind, Health health, String text) {
        return held(port, kind, health, "", text);
    }

    Held held(HostPortState port, FindingKind kind, Health health, String counter, String text) {
        return new Held(kind, health, counter, port.label() + ": " + text, 0, shared.time(), shared.clock(), false);
    }

    SignalJudge signalsOf(HostPortState port, boolean defaultsApply) {
        return new SignalJudge(
                new SignalRules(
                        shared, port.label(), Counter::label, port.best().gigabits(), defaultsApply),
                port.signals());
    }

    Finding finding(HostPortState port, FindingKind kind, Health health, String counter, String text) {
        return Finding.of(kind, port.subject(), health, port.label() + ": " + text)
                .withCounter(counter);
    }
}
