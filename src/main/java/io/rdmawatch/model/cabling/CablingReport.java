package io.rdmawatch.model.cabling;

import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What {@code verify} makes of one sweep.
 *
 * @param time that of the sweep
 * @param planned empty without a plan
 * @param faults the worst first
 * @param notChecked what could not be checked, in sentences
 */
public record CablingReport(
        Instant time, Size size, Optional<Planned> planned, List<Fault> faults, List<String> notChecked) {

    /** Levels are those of switches, and rails are the adapters of the commonest host. */
    public record Size(int cables, int hosts, int rails, int switches, int levels) {}

    /** The plan's cables, by what became of them, and the cables beyond it. It has more rows where it lists a cable twice. */
    public record Planned(int rows, int cables, int asPlanned, int miswired, int missing, int notChecked, int extra) {}

    /** One cause. Its finding never drains. */
    public record Fault(String title, Finding finding, List<CableTask> cables) {
        /** It has its kind's action. */
        public static Fault of(
                FindingKind kind,
                Health health,
                String title,
                String text,
                Collection<String> hosts,
                List<CableTask> cables) {
            return new Fault(
                    title,
                    Finding.of(kind, new Subject.Subnet(List.copyOf(hosts)), health, text)
                            .withDrains(false),
                    cables);
        }

        public Fault withAction(String action) {
            return new Fault(title, finding.withAction(action), cables);
        }
    }

    public CablingReport {
        faults = faults.stream()
                .sorted(Comparator.comparing(Fault::finding, Finding.WORST_FIRST)
                        .thenComparing(Fault::title, NameOrder::compare))
                .toList();
        notChecked = List.copyOf(notChecked);
    }

    /** Of a fabric or a plan that could not be read. */
    public static CablingReport failed(Instant time, String problem) {
        return new CablingReport(
                time,
                new Size(0, 0, 0, 0, 0),
                Optional.empty(),
                List.of(Fault.of(
                        FindingKind.NOT_CHECKED,
                        Health.UNKNOWN,
                        "the cabling",
                        "Nothing was checked: " + problem + ".",
                        List.of(),
                        List.of())),
                List.of());
    }

    public Health health() {
        return faults.isEmpty() ? Health.HEALTHY : faults.getFirst().finding().health();
    }
}
