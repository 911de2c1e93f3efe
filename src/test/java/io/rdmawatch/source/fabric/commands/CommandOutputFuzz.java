package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.testing.FakeTools;
import java.util.List;
import java.util.stream.Stream;

public final class CommandOutputFuzz {
    private CommandOutputFuzz() {}

    public static List<FuzzTarget> targets() {
        return List.of(
                FuzzTarget.ofText(
                        "ibnetdiscover",
                        text -> new Topology(
                                PortList.parse(text.lines().toList()).devices(), List.of()),
                        FakeTools.PORTS),
                FuzzTarget.ofText(
                        "perfquery",
                        text -> Stream.of(CounterPage.values())
                                .forEach(page -> PortBlock.parse(
                                                page, text.lines().toList())
                                        .values()
                                        .forEach(PortBlock::missing)),
                        FakeTools.extended(1, 5),
                        FakeTools.basic(2, 7)),
                FuzzTarget.ofText(
                        "ibswinfo", text -> HardwareReport.parse(text.lines().toList()), FakeTools.HARDWARE));
    }
}
