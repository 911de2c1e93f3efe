package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Runs {@code perfquery} for one sweep: by GUID, or by LID while no subnet manager answers for GUIDs. */
final class Perfquery {
    private static final String UNRESOLVED = "can't resolve destination port";

    /** Each try by GUID takes seconds to fail, so after this many the rest of the sweep goes straight by LID. */
    private static final int PROOF_OF_NO_MANAGER = 2;

    record Answer(CommandResult result, Map<Integer, PortBlock> blocks) {
        boolean isUnresolved() {
            return blocks.isEmpty() && result.mentions(UNRESOLVED);
        }
    }

    /** Gives a topology whose LIDs cannot have changed hands since, or an empty one. */
    interface CurrentLids {
        Topology get() throws InterruptedException;
    }

    private final CommandRunner runner;
    private final Tool tool;
    private final OptionalCall byLid;
    private final CurrentLids currentLids;
    private final AtomicInteger answeredByLid = new AtomicInteger();
    private volatile boolean answeredByGuid;

    Perfquery(CommandRunner runner, Tool tool, OptionalCall byLid, CurrentLids currentLids) {
        this.runner = runner;
        this.tool = tool;
        this.byLid = byLid;
        this.currentLids = currentLids;
    }

    Answer ask(CounterPage page, FabricDevice device, List<Integer> ports) throws InterruptedException {
        if (foundNoManager()) {
            Optional<Answer> answer = askByLid(page, device, ports);
            if (answer.isPresent()) {
                return answer.get();
            }
        }
        Answer answer = run(page, List.of("-G", Guid.text(device.guid())), ports);
        if (!answer.blocks().isEmpty()) {
            answeredByGuid = true;
        }
        return answer.isUnresolved() ? askByLid(page, device, ports).orElse(answer) : answer;
    }

    boolean foundNoManager() {
        return !answeredByGuid && answeredByLid.get() >= PROOF_OF_NO_MANAGER;
    }

    private Optional<Answer> askByLid(CounterPage page, FabricDevice device, List<Integer> ports)
            throws InterruptedException {
        int lid = byLid.isWorthTrying()
                ? currentLids.get().device(device.guid()).map(FabricDevice::lid).orElse(0)
                : 0;
        if (lid == 0) {
            return Optional.empty();
        }
        Answer answer = run(page, List.of(Integer.toString(lid)), ports);
        if (!answer.blocks().isEmpty()) {
            answeredByLid.incrementAndGet();
        }
        return byLid.wasAllowed(answer.result(), !answer.blocks().isEmpty()) ? Optional.of(answer) : Optional.empty();
    }

    private Answer run(CounterPage page, List<String> address, List<Integer> ports) throws InterruptedException {
        var arguments = new ArrayList<>(page.flags());
        arguments.addAll(address);
        arguments.add(ports.stream().map(String::valueOf).collect(Collectors.joining(",")));
        CommandResult result = runner.run(tool, tool.fromLocalPort(arguments));
        Map<Integer, PortBlock> blocks = PortBlock.parse(page, result.out());
        blocks.keySet().retainAll(ports);
        return new Answer(result, blocks);
    }
}
