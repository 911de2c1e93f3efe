package io.rdmawatch.model.health;

import java.util.List;

/**
 * A counter's last value, and its recent rises, oldest first.
 *
 * @param value unsigned
 * @param readAt on the {@link NodeMemory#clock}
 * @param current false once a reboot has made the value meaningless
 */
public record CounterMemory(long value, long readAt, boolean current, List<Rise> rises) {
    public CounterMemory {
        rises = List.copyOf(rises);
    }
}
