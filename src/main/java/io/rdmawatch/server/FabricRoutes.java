package io.rdmawatch.server;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.jobs.JobsOnLinks;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.web.DeviceJson;
import io.rdmawatch.output.web.FabricMap;
import io.rdmawatch.output.web.LinkDetailJson;
import io.rdmawatch.output.web.Ranked;
import io.rdmawatch.output.web.Search;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code /api/v1/fabric/*}: summaries of the latest judgement. They never start a sweep. */
public final class FabricRoutes {
    private static final Pattern GUID = Pattern.compile("(?:0x)?(\\p{XDigit}{1,16})");

    private enum BundleOrder {
        HEALTH,
        LOAD
    }

    record Findings(List<Ranked> items) {}

    record Devices(List<DeviceJson.Summary> devices) {}

    record Jobs(List<Job.Label> jobs) {}

    record Hosts(List<String> hosts) {}

    record Leaves(Map<String, Long> adapters) {}

    record Bundles(List<FabricMap.Joint> bundles) {}

    private final Agent agent;
    private final LinkRoutes links;

    /** Weak, so that a page that was closed long ago does not keep an old report alive. */
    private WeakReference<FabricMap> folded = new WeakReference<>(null);

    public FabricRoutes(Agent agent, LinkRoutes links) {
        this.agent = agent;
        this.links = links;
    }

    public void addTo(Routes routes) {
        routes.get(
                "/api/v1/fabric/findings",
                exchange ->
                        Api.page(exchange, Ranked.in(links.report(), Api.flag(exchange, "incidents")), Findings::new));
        routes.get("/api/v1/fabric/switches", this::switches);
        routes.get("/api/v1/fabric/bundles", this::bundles);
        routes.get("/api/v1/fabric/devices", this::devices);
        routes.get("/api/v1/fabric/device", this::device);
        routes.get("/api/v1/fabric/link", exchange -> {
            LinkReport report = links.report();
            Api.object(exchange, LinkDetailJson.of(link(exchange, report), report, agent.latest()));
        });
        routes.get("/api/v1/fabric/link/jobs", this::jobs);
        // Posted for the size of a job's list of hosts. It changes nothing.
        routes.add("POST", "/api/v1/fabric/leaves", exchange -> {
            List<String> hosts = Api.body(exchange, Hosts.class).hosts();
            Api.object(exchange, new Leaves(map().leavesOf(hosts)));
        });
    }

    private void devices(Exchange exchange) throws IOException {
        var search = new Search(Api.text(exchange, "q"), agent::readings);
        Api.page(
                exchange,
                map().devices(search),
                some -> new Devices(some.stream()
                        .map(device -> DeviceJson.Summary.found(device, search))
                        .toList()));
    }

    private void jobs(Exchange exchange) throws IOException, InterruptedException {
        LinkReport report = links.report();
        Link link = link(exchange, report);
        Observation now = agent.readings();
        RunningJobs running = now.part(RunningJobs.class)
                .orElseThrow(() -> now.hasSource(RunningJobs.SOURCE)
                        ? new HttpProblem(
                                503,
                                "the scheduler has not given its jobs; the overview shows how that source is doing")
                        : new HttpProblem(404, "this agent knows no jobs; start it with --jobs.source"));
        exchange.takeTurn();
        var jobs = new JobsOnLinks(
                new RunningJobs(
                        running.takenAt(),
                        running.all().stream()
                                .filter(job -> job.end().isEmpty())
                                .toList()),
                () -> report.links().stream()
                        .map(each -> new Cable(each.a().end(), each.b().end(), null))
                        .toList());
        Api.object(exchange, new Jobs(jobs.on(link.subject())));
    }

    private void switches(Exchange exchange) throws IOException {
        FabricMap map = map();
        Api.page(exchange, map.switches(), map::layout);
    }

    private void bundles(Exchange exchange) throws IOException {
        OptionalLong ofSwitch =
                exchange.query("switch").isEmpty() ? OptionalLong.empty() : OptionalLong.of(guid(exchange, "switch"));
        boolean byLoad = Api.choice(exchange, "sort", BundleOrder.class).equals(Optional.of(BundleOrder.LOAD));
        Api.page(exchange, map().joints(ofSwitch, byLoad), Bundles::new);
    }

    private void device(Exchange exchange) throws IOException {
        FabricMap map = map();
        FabricMap.Device device = map.device(guid(exchange, "guid"))
                .orElseThrow(
                        () -> new HttpProblem(404, "no device with this GUID is known; it may have been replaced"));
        Api.object(exchange, DeviceJson.of(map, device, agent.latest()));
    }

    private static Link link(Exchange exchange, LinkReport report) {
        String id = Api.text(exchange, "id").toLowerCase(Locale.ROOT);
        if (!id.matches("0x\\p{XDigit}{16}/\\d{1,3}-0x\\p{XDigit}{16}/\\d{1,3}")) {
            throw new HttpProblem(400, "id must be a link's id from /api/v1/links: GUID/PORT-GUID/PORT");
        }
        long guid = Guid.parse(id.substring(0, id.indexOf('/')));
        return report.links().stream()
                .filter(each -> each.a().end().guid() == guid && each.id().equals(id))
                .findFirst()
                .orElseThrow(() ->
                        new HttpProblem(404, "no such link is known; its cable may have been moved or forgotten"));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two reports link by link costs as much as folding one.
    private synchronized FabricMap map() {
        LinkReport report = links.report();
        FabricMap map = folded.get();
        if (map == null || map.report() != report) {
            map = new FabricMap(report);
            folded = new WeakReference<>(map);
        }
        return map;
    }

    private static long guid(Exchange exchange, String name) {
        Matcher guid = GUID.matcher(Api.text(exchange, name));
        if (!guid.matches()) {
            throw new HttpProblem(400, name + " must be a GUID, such as 0x0002c90300a1b2c3");
        }
        return HexFormat.fromHexDigitsToLong(requireNonNull(guid.group(1)));
    }
}
