package io.rdmawatch.source.fabric.registers;

import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Batch;
import io.rdmawatch.source.mad.Destination;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import io.rdmawatch.source.mad.Reply;
import io.rdmawatch.source.mad.Route;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The queries to one device in one round, strictly one at a time. What a step asks for comes before the steps that were already
 * waiting, so the code reads in the order of the wire. The visit ends early if the device stops responding or stays busy.
 */
final class Visit {
    private static final int NVIDIA = 0x0002C9;

    /** A wrong VS_Key gets no response, and the device may report each try to the subnet manager. */
    private static final Duration AFTER_NO_RESPONSE = Duration.ofHours(6);

    final FabricDevice device;
    final DeviceMemory memory;
    private final Destination destination;
    private final Route route;
    private final Deque<Runnable> steps = new ArrayDeque<>(4);
    private final List<Runnable> added = new ArrayList<>();
    private final Map<Register, Integer> refused = new EnumMap<>(Register.class);
    private boolean waiting;
    private CableSurvey.Access access = CableSurvey.Access.UNRESPONSIVE;
    private String problem = "was not read before the round ended";

    Visit(FabricDevice device, DeviceMemory memory, Batch batch) {
        this.device = device;
        this.memory = memory;
        this.destination = batch.newDestination();
        this.route = Route.ByLid.to(device);
    }

    static boolean isNvidia(FabricDevice device) {
        return device.details().vendorId() == NVIDIA;
    }

    /** Does the work if the device may be asked. {@code confirmed} runs only once the responses are known to be this device's. */
    void start(Instant now, Runnable work, Runnable confirmed) {
        if (!isNvidia(device)) {
            end(CableSurvey.Access.OTHER_VENDOR, "is of another vendor than NVIDIA, and is not asked");
        } else if (device.remembered() || !Route.ByLid.isUnicast(device.lid())) {
            end(CableSurvey.Access.UNRESPONSIVE, "cannot be reached");
        } else if (now.isBefore(memory.leftAloneUntil)) {
            end(memory.access, memory.problem);
        } else {
            if (!memory.supportsRegisters) {
                // A host that is booting is not to be left alone for hours.
                ask(new Query(route, Attribute.CLASS_PORT_INFO, 0), this::endUnlessAwake);
                ask(new Query(route, Attribute.GENERAL_INFO, 0), reply -> learnSupport(reply, now));
            }
            then(work);
            // A reply does not say who sent it, and a subnet manager may hand a LID to another device at any moment.
            ask(new Query(route, Attribute.NODE_INFO, 0), reply -> confirm(reply, confirmed));
            resume();
        }
    }

    CableSurvey.Access access() {
        return access;
    }

    /** Follows the device's name in a sentence. Empty if it gave all that was asked. */
    String problem() {
        return !problem.isEmpty() || refused.isEmpty()
                ? problem
                : "refuses "
                        + refused.entrySet().stream()
                                .map(each -> each.getKey().title + " (status 0x"
                                        + HexFormat.of()
                                                .toHexDigits(each.getValue().shortValue()) + ")")
                                .collect(Collectors.joining(", "));
    }

    void then(Runnable step) {
        added.add(step);
    }

    void read(Register register, Consumer<byte[]> reader) {
        read(new Payload.RegisterRead(register, 0, false), reader);
    }

    /** The reader gets the response, and must keep none of it. It does not run if the device refuses, now or as remembered. */
    void read(Payload.RegisterRead read, Consumer<byte[]> reader) {
        then(() -> memory.refusalOf(read.register(), read.index())
                .ifPresentOrElse(
                        status -> noteRefused(read.register(), status),
                        () -> ask(Query.of(route, read), reply -> take(read, reply, reader))));
    }

    private void take(Payload.RegisterRead read, Reply reply, Consumer<byte[]> reader) {
        switch (reply) {
            case Reply.Responded response -> reader.accept(response.mad);
            case Reply.Refused refusal
            when refusal.status() != Reply.Refused.BUSY -> {
                memory.noteRefusal(read.register(), read.index(), refusal);
                noteRefused(read.register(), refusal.status());
            }
            case Reply.Refused _, Reply.TimedOut _ ->
                end(CableSurvey.Access.UNRESPONSIVE, reply + " when asked for " + read.register().title);
        }
    }

    /** Not every local port exists. */
    private void noteRefused(Register register, int status) {
        if (register != Register.PORT_MAP || status != Reply.Refused.BAD_FIELD) {
            refused.putIfAbsent(register, status);
        }
    }

    private void endUnlessAwake(Reply reply) {
        if (reply instanceof Reply.TimedOut) {
            end(CableSurvey.Access.UNRESPONSIVE, "does not respond");
        }
    }

    private void learnSupport(Reply reply, Instant now) {
        switch (reply) {
            case Reply.Responded response
            when RegisterField.READS_WITH_GET.get(response.mad) == 1 -> memory.supportsRegisters = true;
            case Reply.Refused refusal
            when refusal.status() == Reply.Refused.BUSY -> end(CableSurvey.Access.UNRESPONSIVE, reply.toString());
            case Reply.Responded _, Reply.Refused _ ->
                leaveAlone(Instant.MAX, CableSurvey.Access.UNSUPPORTED, "does not support access registers by Get");
            case Reply.TimedOut _ ->
                leaveAlone(
                        now.plus(AFTER_NO_RESPONSE),
                        CableSurvey.Access.UNRESPONSIVE,
                        "does not respond in the vendor class, or needs a VS_Key");
        }
    }

    private void confirm(Reply reply, Runnable confirmed) {
        if (reply instanceof Reply.Responded response
                && Field.NODE_GUID.get(response.mad) == device.nodeGuid()
                && (Field.NODE_PORT_GUID.get(response.mad) == device.guid() || device.isXdr())) {
            end(CableSurvey.Access.READ, "");
            confirmed.run();
        } else {
            memory.forget();
            end(CableSurvey.Access.UNRESPONSIVE, "did not confirm that its LID is still its own");
        }
    }

    private void leaveAlone(Instant until, CableSurvey.Access why, String text) {
        memory.leftAloneUntil = until;
        memory.access = why;
        memory.problem = text;
        end(why, text);
    }

    private void end(CableSurvey.Access result, String text) {
        access = result;
        problem = text;
        steps.clear();
        added.clear();
    }

    private void ask(Query query, Consumer<Reply> handler) {
        then(() -> {
            waiting = true;
            destination.ask(query, reply -> {
                handler.accept(reply);
                resume();
            });
        });
    }

    private void resume() {
        for (waiting = false; !waiting; steps.removeFirst().run()) {
            while (!added.isEmpty()) {
                steps.addFirst(added.removeLast());
            }
            if (steps.isEmpty()) {
                return;
            }
        }
    }
}
