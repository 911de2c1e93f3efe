package io.rdmawatch.action;

import io.rdmawatch.action.Scheduler.Hold;
import io.rdmawatch.action.Scheduler.Node;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.drain.Cap;
import io.rdmawatch.model.drain.DrainLedger.BlamedLink;
import io.rdmawatch.model.drain.DrainReport;
import io.rdmawatch.model.drain.DrainReport.Action;
import io.rdmawatch.model.drain.DrainReport.Step;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One run of {@code drain}. Which hosts it holds is read from the scheduler each time, so a run can be killed anywhere. */
public final class Drainer {
    private final Scheduler scheduler;
    private final Sweeper sweeper;
    private final Journal journal;
    private final LinkReport report;
    private final HostLinks fabric;
    private final List<Node> nodes;
    private final NodeNames names;
    private final int max;
    private final List<Step> steps = new ArrayList<>();

    /** Throws {@link OperatorException} if the report is no ground for any action. */
    public Drainer(Scheduler scheduler, Sweeper sweeper, Journal journal, Cap cap) {
        this.scheduler = scheduler;
        this.sweeper = sweeper;
        this.journal = journal;
        report = trusted(sweeper.report());
        fabric = new HostLinks(report);
        nodes = scheduler.nodes();
        names = new NodeNames(nodes);
        max = cap.of(nodes.size());
    }

    /** Resumes the hosts whose cables were replaced, and then drains the condemned ones up to the cap. */
    public DrainReport drain() throws IOException, InterruptedException {
        if (journal.applies()) {
            scheduler.fixHalfDone();
        }
        var blamed = new HashMap<String, List<BlamedLink>>();
        for (Node node : ours()) {
            blamed.put(node.name(), holdOrResume(node));
        }
        journal.keep(blamed);
        for (String host : fabric.condemned()) {
            drainWithinCap(host, blamed);
        }
        return result();
    }

    /** Gives the links that the node was drained for, with the serial numbers that have become known since. */
    private List<BlamedLink> holdOrResume(Node node) throws IOException, InterruptedException {
        String host = NodeNames.hostOf(node, fabric);
        Map<String, Link> links =
                fabric.of(host).stream().collect(Collectors.toMap(Link::id, link -> link, (first, _) -> first));
        List<BlamedLink> known = journal.ledger().blamed().getOrDefault(node.name(), List.of());
        boolean replaced = !known.isEmpty()
                && known.stream()
                        .allMatch(each -> Optional.ofNullable(links.get(each.id()))
                                .filter(each::isReplacedIn)
                                .isPresent());
        steps.add(
                replaced && !fabric.isAmbiguous(host) && fabric.notClean(host).isEmpty()
                        ? resume(node, "its cable was replaced, and its links are up and clean")
                        : new Step(node.name(), Action.HOLD, node.reason()));
        return known.stream()
                .map(each -> Optional.ofNullable(links.get(each.id()))
                        .map(each::completedBy)
                        .orElse(each))
                .toList();
    }

    private void drainWithinCap(String host, Map<String, List<BlamedLink>> blamed)
            throws IOException, InterruptedException {
        List<Node> called = names.called(host);
        if (called.size() == 1 && called.getFirst().hold() == Hold.OURS) {
            return;
        }
        Optional<String> objection = unclear(host, called).or(() -> objectionTo(host, called.getFirst()));
        if (objection.isPresent()) {
            steps.add(new Step(host, Action.SKIP, objection.get()));
            return;
        }
        String node = called.getFirst().name();
        String reason = fabric.reasonFor(host);
        // A request that failed may still have drained its node.
        if (held() + count(Action.FAIL) >= max) {
            steps.add(new Step(node, Action.CAPPED, reason));
            return;
        }
        blamed.put(node, fabric.blamed(host).stream().map(BlamedLink::of).toList());
        journal.keep(blamed);
        steps.add(journal.act(new Step(node, Action.DRAIN, reason), () -> scheduler.drain(node, reason)));
    }

    /** The operator says that these were repaired. */
    public DrainReport resume(List<String> hosts) throws IOException, InterruptedException {
        var repaired = new LinkedHashMap<String, Node>();
        for (String name : hosts) {
            List<Node> called = names.called(name);
            String host = called.size() == 1 ? NodeNames.hostOf(called.getFirst(), fabric) : Hostlist.key(name);
            unclear(host, called)
                    .or(() -> notOurs(called.getFirst()))
                    .or(() -> fabric.notUp(host))
                    .ifPresentOrElse(
                            why -> steps.add(new Step(name, Action.REFUSE, why)),
                            () -> repaired.put(host, called.getFirst()));
        }
        List<String> stillHeld = repaired.keySet().stream()
                .filter(host -> fabric.notClean(host).isPresent())
                .toList();
        HostLinks now = stillHeld.isEmpty() || !journal.applies()
                ? fabric
                : new HostLinks(trusted(sweeper.reportAfterRepairOf(stillHeld)));
        for (Map.Entry<String, Node> each : repaired.entrySet()) {
            Optional<String> fault = now.notClean(each.getKey());
            steps.add(
                    fault.isEmpty()
                            ? resume(each.getValue(), "an operator reported a repair, and its links are up and clean")
                            : journal.applies()
                                    ? new Step(each.getValue().name(), Action.REFUSE, fault.get())
                                    : new Step(
                                            each.getValue().name(),
                                            Action.RESUME,
                                            "if new sweeps no longer show " + fault.get()));
        }
        return result();
    }

    private Step resume(Node node, String why) throws IOException, InterruptedException {
        return journal.act(new Step(node.name(), Action.RESUME, why), () -> scheduler.resume(node.name()));
    }

    private Optional<String> unclear(String host, List<Node> called) {
        if (called.size() != 1) {
            return Optional.of(
                    called.isEmpty()
                            ? "the scheduler has no node of this name"
                            : "the name is ambiguous: it fits "
                                    + Wording.list(
                                            called.stream().map(Node::name).toList()));
        }
        return Optional.of("the name is ambiguous: two machines on the fabric go by it")
                .filter(_ -> fabric.isAmbiguous(host));
    }

    private Optional<String> objectionTo(String host, Node node) {
        if (node.hold() == Hold.OTHERS) {
            return notOurs(node);
        }
        if (node.off() && fabric.isDark(host)) {
            return Optional.of("it is off, or booting");
        }
        return Optional.of("its link went down in the last minutes, and it may just be off")
                .filter(_ -> fabric.mayJustHaveBeenSwitchedOff(host));
    }

    private static Optional<String> notOurs(Node node) {
        return switch (node.hold()) {
            case OURS -> Optional.empty();
            case OTHERS ->
                Optional.of("someone else has taken it out of service"
                        + (node.reason().isEmpty() ? "" : " (" + node.reason() + ")"));
            case NONE -> Optional.of("it is not drained");
        };
    }

    private static LinkReport trusted(LinkReport report) {
        if (report.stale() || report.health() == Health.UNKNOWN) {
            String why = report.allFindings()
                    .filter(finding -> finding.health() == Health.UNKNOWN && !finding.isSilenced())
                    .map(Finding::text)
                    .findFirst()
                    .orElse("Some links could not be checked.");
            throw new OperatorException(
                    "nothing was done, since the sweeper's report is " + (report.stale() ? "stale" : "unknown") + ": "
                            + why.replaceFirst("\\.$", ""),
                    "see 'rdmawatch links --agent'");
        }
        return report;
    }

    private List<Node> ours() {
        return nodes.stream().filter(node -> node.hold() == Hold.OURS).toList();
    }

    private int held() {
        return ours().size() + count(Action.DRAIN) - count(Action.RESUME);
    }

    private int count(Action action) {
        return (int) steps.stream().filter(step -> step.action() == action).count();
    }

    private DrainReport result() {
        return new DrainReport(report.time(), journal.applies(), held(), max, List.copyOf(steps));
    }
}
