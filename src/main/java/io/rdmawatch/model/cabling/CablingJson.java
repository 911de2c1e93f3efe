package io.rdmawatch.model.cabling;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A cabling report as {@code verify --format json} and {@code /api/v1/cabling} give it, and as {@code verify --agent} reads it. */
public record CablingJson(
        Instant time,
        boolean simulated,
        String health,
        CablingReport.Size fabric,
        Optional<CablingReport.Planned> plan,
        List<FindingJson> findings,
        List<String> notChecked) {

    public record FindingJson(
            String kind,
            String health,
            String title,
            String text,
            String action,
            List<String> hosts,
            List<TaskJson> cables) {
        static FindingJson of(Fault fault) {
            Finding finding = fault.finding();
            return new FindingJson(
                    finding.kind().wireName(),
                    finding.health().wireName(),
                    fault.title(),
                    finding.text(),
                    finding.action(),
                    finding.subject().hosts(),
                    fault.cables().stream().map(TaskJson::of).toList());
        }

        Fault toFault() {
            return Fault.of(
                            FindingKind.named(kind),
                            WireName.parse(Health.class, health).orElse(Health.UNKNOWN),
                            title,
                            text,
                            hosts,
                            cables.stream().map(TaskJson::toTask).toList())
                    .withAction(action);
        }
    }

    public record TaskJson(
            PlaceJson end,
            Optional<PlaceJson> expected,
            Optional<PlaceJson> found,
            Optional<String> label,
            Optional<String> planRow) {
        static TaskJson of(CableTask task) {
            return new TaskJson(
                    PlaceJson.of(task.end()),
                    task.expected().map(PlaceJson::of),
                    task.found().map(PlaceJson::of),
                    known(task.label()),
                    known(task.planRow()));
        }

        CableTask toTask() {
            return new CableTask(
                    end.toPlace(),
                    expected.map(PlaceJson::toPlace),
                    found.map(PlaceJson::toPlace),
                    label.orElse(""),
                    planRow.orElse(""));
        }
    }

    public record PlaceJson(
            String device,
            Optional<String> port,
            Optional<String> label,
            Optional<String> rack,
            Optional<String> height) {
        public static PlaceJson of(Termination end) {
            return new PlaceJson(
                    end.device(), known(end.port()), known(end.label()), known(end.rack()), known(end.height()));
        }

        Termination toPlace() {
            return new Termination(device, port.orElse(""), label.orElse(""), rack.orElse(""), height.orElse(""));
        }
    }

    /** With these of its faults, which may be one page of them. */
    public static CablingJson of(CablingReport report, List<Fault> faults, boolean simulated) {
        return new CablingJson(
                report.time(),
                simulated,
                report.health().wireName(),
                report.size(),
                report.planned(),
                faults.stream().map(FindingJson::of).toList(),
                report.notChecked());
    }

    public CablingReport toReport() {
        return new CablingReport(
                time, fabric, plan, findings.stream().map(FindingJson::toFault).toList(), notChecked);
    }

    private static Optional<String> known(String text) {
        return Optional.of(text).filter(_ -> !text.isEmpty());
    }
}
