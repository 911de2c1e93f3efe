package io.rdmawatch.report.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.topology.PlanCsv;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimTopology;
import io.rdmawatch.source.plan.PlanFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the rules on a made-up fabric. */
final class Verified {
    private Verified() {}

    static CablingReport byPeers(SimFabric fabric) {
        return of(Observation.of(SimTopology.of(fabric)), new Verifier(Optional.empty(), Optional.empty()));
    }

    static CablingReport against(Plan plan, SimFabric fabric) {
        return of(Observation.of(SimTopology.of(fabric)), new Verifier(Optional.of(plan), Optional.empty()));
    }

    static CablingReport of(Observation now, Verifier verifier) {
        return verifier.verify(
                now, new Wiring(now.part(FabricSnapshot.class).orElseThrow().topology()));
    }

    /** The cabling as it is now, by way of the file that {@code topology} writes. */
    static Plan planOf(SimFabric fabric, Path file) throws IOException {
        var csv = new ByteArrayOutputStream();
        PlanCsv.print(new Wiring(SimTopology.of(fabric).topology()), new PrintStream(csv, false, UTF_8));
        return new PlanFiles(List.of(Files.write(file, csv.toByteArray())), Map.of(), Plan.Reading.DEFAULT).read();
    }

    /** Each as {@code kind: title}. */
    static List<String> headlines(CablingReport report) {
        return report.faults().stream()
                .map(fault -> fault.finding().kind().wireName() + ": " + fault.title())
                .toList();
    }

    /** All that the text output says of a finding. */
    static String words(Fault fault) {
        return String.join(
                " ",
                fault.title(),
                fault.finding().text(),
                fault.cables().toString(),
                fault.finding().action());
    }
}
