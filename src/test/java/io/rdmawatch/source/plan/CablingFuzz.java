package io.rdmawatch.source.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.app.FabricReadings;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.terminal.CablingCsv;
import io.rdmawatch.output.topology.Drawing;
import io.rdmawatch.output.topology.PlanCsv;
import io.rdmawatch.output.topology.SlurmTopology;
import io.rdmawatch.report.verify.Verifier;
import io.rdmawatch.testing.FakeTools;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Plans and saved topologies. What is read is also verified and written. */
public final class CablingFuzz {
    private static final String PART_SEPARATOR = "\n\f\n";

    private CablingFuzz() {}

    public static List<FuzzTarget> targets(Path scratch) throws IOException {
        FabricSnapshot sweep = SimRig.railOptimised(4, 2, 1).sweep();
        var wiring = new Wiring(sweep.topology());
        Path file = scratch.resolve("plan");
        FuzzTarget.Parser plan = input -> verify(
                Optional.of(new PlanFiles(List.of(Files.write(file, input)), Map.of(), Plan.Reading.DEFAULT).read()),
                sweep,
                wiring);
        var workbook = new Workbook()
                .sheet(
                        "Links",
                        "visible",
                        List.of("A-Node", "A-Port", "Z-Node", "Z-Port", "Laid"),
                        List.of("gpu001", 1, "leaf01", "1/1/1", LocalDate.of(2026, 1, 2)));
        List<String> names = List.copyOf(workbook.parts().keySet());
        List<byte[]> plans = new ArrayList<>(FuzzTarget.bytes(
                "Rack,U,Name,HCA/Port,Rack,U,Name,Port,Label,Rate,Status\nR1,1,gpu001,1,R9,2,leaf02,Port 1,C1,4xNDR,connected\nR1,1,gpu001,mlx5_1/P1,R9,2,leaf01,1,\"C 2\",,\n,,gpu002,ib0,,,core1,Blade 1_Port 2/7,,,\n",
                "MQM9700 leaf01\n P1 -4x-100G-> HCA_mlx5_0 gpu001 U1/P1\n P9 -> MQM9700 spine01 L1/P2\n"));
        plans.add(workbook.bytes());
        return List.of(
                new FuzzTarget("plan", plans, plan),
                // A changed archive seldom unpacks, so this changes the files inside it.
                FuzzTarget.ofText(
                        "workbook",
                        text -> {
                            var parts = new LinkedHashMap<String, String>();
                            String[] texts = text.split(PART_SEPARATOR, names.size());
                            IntStream.range(0, texts.length).forEach(i -> parts.put(names.get(i), texts[i]));
                            plan.parse(Workbook.zipped(parts));
                        },
                        String.join(PART_SEPARATOR, workbook.parts().values())),
                FuzzTarget.ofFile(
                        "saved-topology",
                        scratch.resolve("saved"),
                        CablingFuzz::savedTopology,
                        FakeTools.RECORDS,
                        FakeTools.PORTS));
    }

    private static void savedTopology(Path file) {
        var invocation = new Invocation(Map.of(), InputStream.nullInputStream(), nowhere(), nowhere());
        FabricSnapshot sweep = FabricReadings.ofFile(file, null, invocation)
                .part(FabricSnapshot.class)
                .orElseThrow();
        var wiring = new Wiring(sweep.topology());
        verify(Optional.empty(), sweep, wiring);
        PlanCsv.print(wiring, nowhere());
        Drawing.print(wiring, nowhere());
        SlurmTopology.print(wiring, _ -> true, nowhere());
    }

    private static void verify(Optional<Plan> plan, FabricSnapshot sweep, Wiring wiring) {
        CablingCsv.print(new Verifier(plan, Optional.empty()).verify(Observation.of(sweep), wiring), nowhere());
    }

    private static PrintStream nowhere() {
        return new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    }
}
