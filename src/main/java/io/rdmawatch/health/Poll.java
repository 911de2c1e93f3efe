package io.rdmawatch.health;

import io.rdmawatch.model.health.Finding;
import io.rdmawatch.model.health.FindingKind;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.health.PortMemory;
import java.time.Instant;

/**
 * One poll, as all its rules see it.
 *
 * @param clock the steady time of {@link NodeMemory#clock}
 * @param booting whether the machine is in its first five minutes
 * @param rebooted whether the memory began in an earlier boot
 */
record Poll(HealthRules rules, Instant time, long clock, boolean booting, boolean rebooted) {
    /** Whether remembered ports may still come and go: drivers are reloaded and interfaces bounced during a boot. */
    boolean settling() {
        return booting && rebooted;
    }

    Finding finding(PortMemory port, FindingKind kind, Health health, String counter, String text) {
        return new Finding(kind, health, port.device(), port.port(), counter, port.label() + ": " + text, time);
    }
}
