package io.rdmawatch.source.fabric.sweep;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.fabric.DeviceReading;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.CounterCapabilities;
import io.rdmawatch.source.mad.CounterField;
import io.rdmawatch.source.mad.Destination;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Reply;
import io.rdmawatch.source.mad.Route;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads one switch or adapter. A reply with counters does not say who sent it, and a subnet manager may hand a LID to
 * another device at any moment. So the device is asked for its GUID after its counters, and they count only if it fits.
 */
final class DeviceSweep {

    private final Sweep sweep;
    private final FabricDevice device;
    private final int firstRow;
    private final DeviceState state;
    private final Route.ByLid route;
    private final Destination destination;
    private @Nullable CounterPlan plan;
    private int unfinished;
    private int responses;
    private boolean timedOut;
    private boolean countersDone;
    private boolean finished;
    private Duration took = Duration.ZERO;
    private Attempt base = Attempt.ok(Duration.ZERO);
    private Attempt details = base;
    private boolean showsChange;

    DeviceSweep(Sweep sweep, FabricDevice device, int firstRow, DeviceState state) {
        this.sweep = sweep;
        this.device = device;
        this.firstRow = firstRow;
        this.state = state;
        this.route = Route.ByLid.to(device);
        this.destination = sweep.batch.newDestination(state.counterTimes, state.wasRead);
        this.plan = state.plan;
    }

    void start() {
        if (!Route.ByLid.isUnicast(device.lid())) {
            discard(Attempt.failed(took, "has no LID; is a subnet manager running?"));
        } else if (state.isUnresponsive()) {
            discard(Attempt.timedOut(took, "does not respond"));
        } else if (plan != null) {
            readPorts(plan);
        } else {
            destination.ask(new Query(route, Attribute.CLASS_PORT_INFO, 0), this::learnCapabilities);
        }
    }

    /** Whether the device has just stopped responding, or another has its LID. */
    boolean showsChange() {
        return showsChange;
    }

    DeviceReading reading() {
        return new DeviceReading(
                wants(CounterGroup.BASE) ? new Attempt(base.result(), took, base.problem()) : null,
                wants(CounterGroup.ERROR_DETAILS) ? new Attempt(details.result(), took, details.problem()) : null);
    }

    void cutOff() {
        if (!finished) {
            showsChange = true;
            discard(Attempt.timedOut(took, "was not read within --fabric.sweep-timeout"));
        }
    }

    private void learnCapabilities(Reply reply) {
        if (finished) {
            return;
        }
        switch (reply) {
            case Reply.Responded response -> readPorts(sweep.planFor(CounterCapabilities.decode(response.mad)));
            case Reply.Refused refusal
            when refusal.isUnsupported() -> readPorts(sweep.planFor(CounterCapabilities.MANDATORY));
            case Reply.Refused refusal -> discard(Attempt.failed(took, refusal.toString()));
            case Reply.TimedOut _ -> stopResponding();
        }
    }

    private void readPorts(CounterPlan chosen) {
        plan = chosen;
        for (CounterPlan.Read read : chosen.reads()) {
            if (wants(read.group())) {
                askEachPort(read);
            }
        }
        if (unfinished == 0) {
            finish();
        }
    }

    private void askEachPort(CounterPlan.Read read) {
        Attribute attribute = read.attribute();
        CounterGroup group = read.group();
        if (state.unsupported.contains(attribute)) {
            note(group, Attempt.failed(took, "does not keep these counters"));
            return;
        }
        for (int i = 0; i < device.ports().size(); i++) {
            FabricPort port = device.ports().get(i);
            if (sweep.scope.reads(device, port)
                    && (group != CounterGroup.FEC || sweep.runsReedSolomon(device.idOf(port)))) {
                int row = firstRow + i;
                unfinished++;
                destination.ask(new Query(route, attribute, port.number()), reply -> take(reply, read, row));
            }
        }
    }

    private void take(Reply reply, CounterPlan.Read read, int row) {
        CounterGroup group = read.group();
        if (finished) {
            return;
        }
        if (reply instanceof Reply.Responded response) {
            for (CounterField field : read.fields()) {
                field.decode(response.mad, sweep.counters, row);
            }
            responses++;
        } else {
            String problem = "port " + device.ports().get(row - firstRow).number() + " " + reply;
            timedOut |= reply instanceof Reply.TimedOut;
            note(
                    group,
                    reply instanceof Reply.TimedOut ? Attempt.timedOut(took, problem) : Attempt.failed(took, problem));
            if (group != CounterGroup.BASE && reply instanceof Reply.Refused refusal && refusal.isUnsupported()) {
                state.unsupported.add(read.attribute());
            }
        }
        if (--unfinished > 0) {
            return;
        }
        endCounters();
        if (responses > 0) {
            sweep.batch
                    .newDestination(state.identityTimes, state.wasRead)
                    .ask(new Query(route, Attribute.NODE_INFO, 0), this::confirmIdentity);
        } else if (timedOut) {
            stopResponding();
        } else {
            finish();
        }
    }

    private void confirmIdentity(Reply reply) {
        if (finished) {
            return;
        }
        switch (reply) {
            case Reply.Responded response
            when isThisDevice(Field.NODE_PORT_GUID.get(response.mad)) -> {
                state.plan = plan;
                state.wasRead = true;
                state.noteResponse();
                finish();
            }
            case Reply.Responded response -> {
                showsChange = true;
                state.unsupported.clear();
                discard(Attempt.failed(
                        took,
                        "has lost its LID " + device.lid() + " to "
                                + Guid.text(Field.NODE_PORT_GUID.get(response.mad))));
            }
            case Reply.Refused refusal -> discard(Attempt.failed(took, refusal + " when asked for its GUID"));
            case Reply.TimedOut _ -> stopResponding();
        }
    }

    /** Any plane of an adapter may respond at the LID that they share. */
    private boolean isThisDevice(long guid) {
        return guid == device.guid()
                || sweep.topology.device(guid).filter(device::isPlaneWith).isPresent();
    }

    private void endCounters() {
        if (!countersDone) {
            countersDone = true;
            sweep.makeRoom();
        }
    }

    private void finish() {
        endCounters();
        finished = true;
        destination.firstSentAt().ifPresent(start -> took = sweep.since(start));
    }

    private void stopResponding() {
        state.noteMiss();
        showsChange = true;
        discard(Attempt.timedOut(took, "does not respond"));
    }

    private void discard(Attempt why) {
        finish();
        base = why;
        details = why;
        for (int i = 0; i < device.ports().size(); i++) {
            sweep.counters.forget(firstRow + i);
        }
    }

    /** FEC counters are an extra: their absence is no collection error. */
    private void note(CounterGroup group, Attempt failure) {
        if (group == CounterGroup.BASE && base.isOk()) {
            base = failure;
        } else if (group == CounterGroup.ERROR_DETAILS && details.isOk()) {
            details = failure;
        }
    }

    private boolean wants(CounterGroup group) {
        return sweep.scope.wants(device.kind(), group);
    }
}
