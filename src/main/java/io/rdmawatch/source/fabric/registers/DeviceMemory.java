package io.rdmawatch.source.fabric.registers;

import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.Reply;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What has been learnt of one device's registers, so that it is not asked again. It is forgotten after a day or a restart. */
final class DeviceMemory {
    enum PowerUnit {
        /** No module with limits has been read yet. */
        UNKNOWN,
        MICROWATTS,
        WHOLE_DBM
    }

    final int portCount;
    final Instant learntAt;
    boolean supportsRegisters;

    /** Why it is left alone, and until when. */
    CableSurvey.Access access = CableSurvey.Access.READ;

    String problem = "";
    Instant leftAloneUntil = Instant.MIN;

    long uptimeSeconds;
    PowerUnit powerUnit = PowerUnit.UNKNOWN;

    /** The chip's port for each InfiniBand port. Null until it is read, and empty if the device gives no sound one. */
    @Nullable
    Map<Integer, Integer> localPorts;

    /** The status of each refusal: with index 0 of the whole register. */
    private Map<Key, Integer> refusals = Map.of();

    private record Key(Register register, int index) {}

    DeviceMemory(int portCount, Instant learntAt) {
        this.portCount = portCount;
        this.learntAt = learntAt;
    }

    Optional<Integer> refusalOf(Register register, int index) {
        return refusals.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(
                        refusals.getOrDefault(new Key(register, 0), refusals.get(new Key(register, index))));
    }

    void noteRefusal(Register register, int index, Reply.Refused refusal) {
        if (refusals.isEmpty()) {
            refusals = new HashMap<>();
        }
        refusals.put(new Key(register, refusal.isUnsupported() ? 0 : index), refusal.status());
    }

    /** A port may give with a link, or with another module, what it refused without. */
    void forgetRefusalsOf(int port) {
        if (!refusals.isEmpty()) {
            refusals.keySet().removeIf(key -> key.index == port);
        }
    }

    /** A restart may have brought other firmware or split ports. */
    void noteUptime(long seconds) {
        if (seconds < uptimeSeconds) {
            forget();
        }
        uptimeSeconds = seconds;
    }

    void forget() {
        refusals = Map.of();
        localPorts = null;
        powerUnit = PowerUnit.UNKNOWN;
    }
}
