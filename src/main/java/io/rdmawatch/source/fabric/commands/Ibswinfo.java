package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.platform.log.ProblemLog;
import io.rdmawatch.source.process.CommandResult;
import io.rdmawatch.source.process.CommandRunner;
import java.time.InstantSource;
import java.util.List;

/** Switch hardware from {@code ibswinfo -d lid-LID}. */
public final class Ibswinfo implements HardwareProbe {
    private final CommandRunner runner;
    private final Tool tool;
    private final InstantSource clock;
    private final ProblemLog log = new ProblemLog("ibswinfo");

    public Ibswinfo(CommandRunner runner, Tool tool, InstantSource clock) {
        this.runner = runner;
        this.tool = tool;
        this.clock = clock;
    }

    @Override
    public List<HardwareSurvey.Entry> read(List<FabricDevice> switches) throws InterruptedException {
        List<HardwareSurvey.Entry> entries = runner.forEach(tool, tool.atOnce(), switches, this::read);
        log.update(entries.stream()
                .filter(entry -> !entry.attempt().isOk())
                .map(entry -> entry.name() + " (" + Guid.text(entry.guid()) + "): "
                        + entry.attempt().problem())
                .toList());
        return entries;
    }

    private HardwareSurvey.Entry read(FabricDevice device) throws InterruptedException {
        CommandResult result = device.lid() == 0
                ? CommandResult.notRun(DeviceQuery.NO_LID)
                : runner.run(tool, List.of("-d", tool.inBandName(device.lid())));
        HardwareReport.Parsed report = HardwareReport.parse(result.out());
        Attempt attempt = result.attempt().isOk() && !report.problems().isEmpty()
                ? Attempt.failed(result.attempt().took(), report.problems().getFirst())
                : result.attempt();
        return new HardwareSurvey.Entry(device.guid(), device.name(), clock.instant(), attempt, report.hardware());
    }
}
