package io.rdmawatch.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.ValidationReport;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Http;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The API of a running demo. Every response that a test fetches is checked against the OpenAPI file that the agent serves. */
class ApiTest {
    private static RunningAgent demo;
    private static String description;
    private static OpenApiInteractionValidator validator;
    private static JsonNode noisy;

    @BeforeAll
    static void startTheDemo() throws Exception {
        demo = RunningAgent.inThisJvm(
                "demo", "--simulate.hosts=96", "--poll.interval=500ms", "--simulate.host-fault=mlx5_1=noisy-cable");
        description = demo.get("/api/v1/openapi.yaml").body();
        // The file's server address is relative to the file, which the validator cannot know.
        validator = OpenApiInteractionValidator.createForInlineApiSpecification(description)
                .withBasePathOverride("/")
                .build();
        Await.until("the cable, the host's rates and the hardware have been seen", () -> {
            String status = demo.get("/api/v1/status").body();
            return demo.get("/api/v1/events").body().contains("physical_errors")
                    && demo.get("/api/v1/cables?limit=1").body().contains("high_ber")
                    && status.contains("received_bytes_per_second")
                    && !status.contains("\"starting\"");
        });
        noisy = get("links?q=node058").at("/links/0");
    }

    @AfterAll
    static void stopIt() throws IOException {
        demo.close();
    }

    @Test
    void everyPathOfTheFileRespondsAsTheFileSays() throws Exception {
        Map<String, String> queries = Map.of(
                "links/repaired",
                "?hosts=nobody",
                "links/counts",
                "?id=" + noisy.get("id").asString(),
                "fabric/link/jobs",
                "?id=" + noisy.get("id").asString(),
                "host/counts",
                "?id=mlx5_1/1",
                "host/counters",
                "?port=mlx5_1/1",
                "links",
                "?all=true",
                "links/forget",
                "?link=nobody",
                "fabric/device",
                "?guid=" + noisy.at("/b/guid").asString(),
                "fabric/link",
                "?id=" + noisy.get("id").asString());
        List<String> paths = Pattern.compile("(?m)^  /api/v1/(\\S+):$")
                .matcher(description)
                .results()
                .map(match -> match.group(1))
                .toList();
        Map<String, String> bodies = Map.of(
                "links/forget",
                "",
                "links/repaired",
                "",
                "fabric/leaves",
                "{\"hosts\": [\"node058\"]}",
                "explain",
                "{\"job\": \"4801\"}",
                "evidence",
                "{\"hosts\": [\"node058\"], \"peers\": [], \"partial\": false, \"since\": \"2020-01-01T00:00:00Z\"}");

        assertThat(paths).hasSize(28);
        for (String path : paths) {
            ask(
                    bodies.containsKey(path) ? Request.Method.POST : Request.Method.GET,
                    path + queries.getOrDefault(path, ""),
                    bodies.getOrDefault(path, ""),
                    200);
        }
    }

    @Test
    void aSilenceMarksTheFindingsThatItCoversUntilItIsRemoved() throws Exception {
        String id = ask(
                        Request.Method.POST,
                        "silences",
                        "{\"link\": \"mlx5_1\", \"for\": \"1h\", \"comment\": \"T-1\"}",
                        200)
                .at("/silences/0/id")
                .asString();
        try {
            assertThat(get("silences").findValuesAsString("id")).containsExactly(id);
            assertThat(get("status").at("/node/findings/0/silence/comment").asString())
                    .isEqualTo("T-1");
            assertThat(get("status").at("/node/health").asString()).isEqualTo("healthy");
        } finally {
            ask(Request.Method.DELETE, "silences?id=" + id, 200);
        }
        assertThat(get("silences").get("silences")).isEmpty();
        assertThat(ask(Request.Method.POST, "silences", "{\"hosts\": \"nobody\", \"for\": \"1h\"}", 400)
                        .get("message")
                        .asString())
                .contains("knows no link of nobody");
    }

    @ParameterizedTest
    @CsvSource({
        "POST, /api/v1/silences",
        "DELETE, /api/v1/silences?id=1",
        "POST, /api/v1/links/forget?link=gone",
        "POST, /api/v1/links/repaired?hosts=a",
        "POST, /v1/health-states/set-healthy"
    })
    void aChangeThatComesThroughALocalProxyIsNotTakenForALocalOne(String method, String path) throws Exception {
        for (String header : List.of(
                "X-Forwarded-For: 10.0.0.9", "Forwarded: for=10.0.0.9", "Via: 1.1 proxy", "Host: sweeper.example")) {
            assertThat(Http.curlStatus("-X", method, "-H", header, demo.url() + path))
                    .as(header)
                    .isEqualTo(403);
        }
        assertThat(Http.curlStatus("-X", method, "--http1.0", demo.url() + path))
                .isEqualTo(403);
    }

    @Test
    void aShortHostlistThatStandsForMegabytesIsRefused() throws Exception {
        assertThat(ask(Request.Method.GET, "links?hosts=" + "x".repeat(200) + "%5B1-99999%5D", 400)
                        .get("message")
                        .asString())
                .contains("limit of 4000000 characters");
    }

    @Test
    void theRunbookHasAnAnchorForEachAlert() throws Exception {
        List<String> anchors = Pattern.compile("runbook_url: .*#(\\w+)")
                .matcher(Files.readString(Path.of("integrations/prometheus/rdmawatch.rules.yml")))
                .results()
                .map(match -> "id=\"" + match.group(1) + "\"")
                .toList();

        assertThat(demo.get("/runbook").body()).contains(anchors).doesNotContain("`", "](");
    }

    @Test
    void eachPortHasItsRoleAndTheReason() throws Exception {
        JsonNode ports = get("host").get("ports");

        assertThat(ports.findValuesAsString("role")).startsWith("rail", "rail", "other", "rail");
        assertThat(ports.at("/0/role_reason").asString()).contains("InfiniBand");
    }

    @Test
    void theValidatorNoticesAFieldThatIsMissingOrUndescribed() throws Exception {
        String status = demo.get("/api/v1/status").body();
        assertThat(judge(Request.Method.GET, "status", 200, status.replace("\"stale\"", "\"old\""))
                        .getMessages())
                .extracting(ValidationReport.Message::getKey)
                .contains(
                        "validation.response.body.schema.required",
                        "validation.response.body.schema.additionalProperties");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            links?sort=colour                                            | 400 | one of [health, a, b, rate, load, errors]
            links?health=healthy,                                        | 400 | health must be one of
            fabric/findings?limit=-1                                     | 400 | whole number
            fabric/findings?limit=1000001                                | 400 | from 0 to 1000000
            fabric/device?guid=leaf01                                    | 400 | must be a GUID
            fabric/device?guid=0x1                                       | 404 | no device
            fabric/link?id=7                                             | 400 | GUID/PORT-GUID/PORT
            fabric/link?id=0x0000000000000001/1-0x0000000000000002/1     | 404 | no such link
            host/counters                                                | 400 | name the port
            host/hour?port=mlx5_9/1                                      | 404 | no such port
            events?until=yesterday                                       | 400 | a time such as
            """)
    void aWrongRequestIsToldItsCause(String request, int status, String cause) throws Exception {
        assertThat(ask(Request.Method.GET, request, status).get("message").asString())
                .contains(cause);
    }

    @Test
    void pagesOfASortedListJoinUpToTheWhole() throws Exception {
        List<String> whole = get("links?all=true&sort=b").findValuesAsString("id");
        List<String> page =
                get("links?all=true&sort=b&offset=190&limit=5").get("links").findValuesAsString("id");
        assertThat(page).hasSize(2).isEqualTo(whole.subList(whole.size() - 2, whole.size()));
        assertThat(get("links?all=true&sort=b&reverse=true&limit=1")
                        .at("/links/0/id")
                        .asString())
                .isEqualTo(whole.getLast());
        assertThat(get("links?all=true&sort=rate&reverse=true")
                        .at("/links/0/lanes")
                        .asInt())
                .isEqualTo(2);
        assertThat(get("links?all=true&sort=errors").at("/links/0/id")).isEqualTo(noisy.get("id"));
        assertThat(get("links?all=true&health=healthy&q=leaf08")
                        .at("/page/total")
                        .asInt())
                .isEqualTo(14);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LEAF08",
                "0x0200000000010670",
                "0200:0000:0001:0670",
                "10670",
                "leaf08/2",
                "leaf08%20port%C2%A02",
                "leaf08/99",
                "lid%20104",
                "0x68",
                "%C2%A0leaf08%20"
            })
    void aSwitchIsFoundByNameGuidOrLid(String typed) throws Exception {
        assertThat(fieldOfEach(get("fabric/devices?q=" + typed).get("devices"), "name"))
                .containsExactly("leaf08");
    }

    private static List<String> fieldOfEach(JsonNode list, String name) {
        return list.valueStream().map(each -> each.get(name).asString()).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"leaf08/2", "LEAF08%20port%202", "node058.cluster.local", "node058/1", "0x0200000000010670/2"})
    void aLinkItsCableAndItsEventsAreFoundByEitherEnd(String typed) throws Exception {
        String id = noisy.get("id").asString();
        assertThat(fieldOfEach(get("links?all=true&q=" + typed).get("links"), "id"))
                .containsExactly(id);
        assertThat(fieldOfEach(get("cables?q=" + typed).get("cables"), "id")).containsExactly(id);
        assertThat(get("events?q=" + typed).findValuesAsString("subject")).containsOnly(id);
    }

    @Test
    void aPortIsNotFoundByTheStartOfItsNumber() throws Exception {
        assertThat(get("links?all=true&q=leaf08/1").get("links")).hasSize(1);
        assertThat(get("cables?q=leaf08/1").get("cables")).hasSize(1);
    }

    @Test
    void aSwitchHasItsPortsAndItsHardware() throws Exception {
        JsonNode leaf = get("fabric/device?guid=" + noisy.at("/b/guid").asString());
        assertThat(leaf.get("ports")).hasSize(16);
        assertThat(leaf.at("/ports/1/link/id")).isEqualTo(noisy.get("id"));
        assertThat(leaf.at("/cables/worst_link")).isEqualTo(noisy.get("id"));
        assertThat(leaf.at("/hardware/supplies")).hasSize(2);
    }

    @Test
    void eventsAreFilteredBySubjectTextAndTime() throws Exception {
        assertThat(get("events?subject=" + noisy.get("id").asString()).findValuesAsString("kind"))
                .containsOnly("physical_errors", "high_ber");
        assertThat(get("events?q=SPINE06&type=link,fabric").findValuesAsString("kind"))
                .containsOnly("silent");
        assertThat(get("events?until=2001-01-01T00:00:00Z").get("events")).isEmpty();
    }

    @Test
    void noRequestStartsASweepOrAReading() throws Exception {
        try (var agent = RunningAgent.inThisJvm(
                "demo",
                "--simulate.hosts=96",
                "--poll.interval=1h",
                "--scrape.max-age=0s",
                "--no-collector.ibswinfo")) {
            Await.until(
                    "the first poll has ended",
                    () -> agent.get("/api/v1/links").statusCode() == 200
                            && agent.get("/api/v1/host").statusCode() == 200);
            Callable<List<JsonNode>> readings = () -> List.of(
                    parse(agent.get("/api/v1/host")).get("time"),
                    parse(agent.get("/api/v1/fabric/link?id=" + noisy.get("id").asString()))
                            .get("counters"));
            List<JsonNode> before = readings.call();
            for (String path :
                    "status host host/hour links fabric/findings fabric/switches fabric/bundles fabric/devices events"
                            .split(" ", -1)) {
                assertThat(agent.get("/api/v1/" + path).statusCode()).isEqualTo(200);
            }
            assertThat(readings.call()).isEqualTo(before);
            agent.scrape();
            assertThat(readings.call()).doesNotContainAnyElementsOf(before);
        }
    }

    @Test
    void theWebUiHasAStrictPolicyAndServesOnlyItsOwnFiles() throws Exception {
        HttpResponse<String> page = demo.get("/");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
        assertThat(demo.get(
                                "/",
                                "If-None-Match",
                                page.headers().firstValue("ETag").orElseThrow())
                        .statusCode())
                .isEqualTo(304);
        assertThat(demo.get("/page/vendor/hooks.js").body()).contains("from\"./preact.js\"");
        assertThat(demo.get("/page/PageFiles.class").statusCode()).isEqualTo(404);
    }

    @Test
    void aSearchTextHasAtMostTwoHundredCharacters() throws Exception {
        assertThat(get("fabric/devices?q=" + "x".repeat(200)).at("/page/total").asInt())
                .isZero();
        aWrongRequestIsToldItsCause("fabric/devices?q=" + "x".repeat(201), 400, "q is longer than 200 characters");
    }

    private static JsonNode get(String request) throws Exception {
        return ask(Request.Method.GET, request, 200);
    }

    private static JsonNode ask(Request.Method method, String request, int status) throws Exception {
        return ask(method, request, "", status);
    }

    private static JsonNode ask(Request.Method method, String request, String body, int status) throws Exception {
        HttpResponse<String> response = Http.sendBody(method.name(), demo.url() + "/api/v1/" + request, body);
        assertThat(response.statusCode()).as(request).isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type")).contains("application/json");
        assertThat(judge(method, request, status, response.body()).getMessages())
                .as(request)
                .isEmpty();
        return parse(response);
    }

    private static ValidationReport judge(Request.Method method, String request, int status, String body) {
        return validator.validateResponse(
                "/api/v1/" + request.replaceFirst("\\?.*", ""),
                method,
                SimpleResponse.Builder.status(status)
                        .withContentType("application/json")
                        .withBody(body)
                        .build());
    }

    private static JsonNode parse(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }
}
