package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.source.process.CommandResult;
import io.rdmawatch.source.process.CommandRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Runs {@code perfquery} for one sweep: by GUID, or by LID while no subnet manager responds for GUIDs. */
final class Perfquery {
    private static final String UNRESOLVED = "can't resolve destination port";

    /** Each try by GUID takes seconds to fail, so after this many the rest of the sweep goes straight by LID. */
    private static final int PROOF_OF_NO_MANAGER = 2;

    record Response(CommandResult result, Map<Integer, PortBlock> blocks) {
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
    private final AtomicInteger respondedByLid = new AtomicInteger();
    private volatile boolean respondedByGuid;

    Perfquery(CommandRunner runner, Tool tool, OptionalCall byLid, CurrentLids currentLids) {
        this.runner = runner;
        this.tool = tool;
        this.byLid = byLid;
        this.currentLids = currentLids;
    }

    Response ask(CounterPage page, FabricDevice device, List<Integer> ports) throws InterruptedException {
        if (foundNoManager()) {
            Optional<Response> response = askByLid(page, device, ports);
            if (response.isPresent()) {
                return response.get();
            }
        }
        Response response = run(page, List.of("-G", Guid.text(device.guid())), ports);
        if (!response.blocks().isEmpty()) {
            respondedByGuid = true;
        }
        return response.isUnresolved() ? askByLid(page, device, ports).orElse(response) : response;
    }

    boolean foundNoManager() {
        return !respondedByGuid && respondedByLid.get() >= PROOF_OF_NO_MANAGER;
    }

    private Optional<Response> askByLid(CounterPage page, FabricDevice device, List<Integer> ports)
            throws InterruptedException {
        int lid = byLid.isWorthTrying()
                ? currentLids.get().device(device.guid()).map(FabricDevice::lid).orElse(0)
                : 0;
        if (lid == 0) {
            return Optional.empty();
        }
        Response response = run(page, List.of(Integer.toString(lid)), ports);
        if (!response.blocks().isEmpty()) {
            respondedByLid.incrementAndGet();
        }
        return byLid.wasAllowed(response.result(), !response.blocks().isEmpty())
                ? Optional.of(response)
                : Optional.empty();
    }

    private Response run(CounterPage page, List<String> address, List<Integer> ports) throws InterruptedException {
        var arguments = new ArrayList<>(page.flags());
        arguments.addAll(address);
        arguments.add(ports.stream().map(String::valueOf).collect(Collectors.joining(",")));
        CommandResult result = runner.run(tool, tool.fromLocalPort(arguments));
        Map<Integer, PortBlock> blocks = PortBlock.parse(page, result.out());
        blocks.keySet().retainAll(ports);
        return new Response(result, blocks);
    }
}
