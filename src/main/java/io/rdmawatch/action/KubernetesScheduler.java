package io.rdmawatch.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.source.kubernetes.ApiServer;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.snakeyaml.engine.v2.nodes.Node;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Kubernetes, in which a taint is the drain, and a node condition gives its reason. Neither evicts a pod. */
public final class KubernetesScheduler implements Scheduler {
    private static final String TAINT = "rdmawatch/bad-link";
    private static final String CONDITION = "RdmaLinkCondemned";
    private static final String NODES = "/api/v1/nodes";

    /** A kubelet writes its node every few seconds. */
    private static final int MAX_CONFLICTS = 5;

    private final ApiServer api;
    private final InstantSource clock;
    private final List<String> halfDone = new ArrayList<>();

    public KubernetesScheduler(ApiServer api, InstantSource clock) {
        this.api = api;
        this.clock = clock;
    }

    @Override
    public List<Node> nodes() {
        var nodes = new ArrayList<Node>();
        halfDone.clear();
        String next = "";
        do {
            JsonNode page = get(NODES + "?limit=500&continue=" + URLEncoder.encode(next, UTF_8));
            for (JsonNode object : page.path("items")) {
                nodes.add(nodeOf(object));
                if (isTainted(object) != isCondemned(object)) {
                    halfDone.add(nodes.getLast().name());
                }
            }
            next = page.at("/metadata/continue").asString("");
        } while (!next.isEmpty());
        return nodes;
    }

    @Override
    public boolean drain(String node, String reason) {
        boolean tainted = update(node, "", object -> {
            boolean free = nodeOf(object).hold() == Hold.NONE;
            object.withArray("/spec/taints").addObject().put("key", TAINT).put("effect", "NoSchedule");
            return free;
        });
        if (tainted) {
            report(node, reason);
        }
        return tainted;
    }

    @Override
    public boolean resume(String node) {
        boolean lifted = update(node, "", object -> {
            boolean ours = isTainted(object);
            object.withArray("/spec/taints").removeIf(KubernetesScheduler::isOurs);
            return ours;
        });
        report(node, "");
        return lifted;
    }

    /** The taint counts, and the condition follows it. */
    @Override
    public void fixHalfDone() {
        halfDone.forEach(node -> report(node, "the sweeper condemned a link of this node"));
        halfDone.clear();
    }

    private void report(String node, String reason) {
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        update(node, "/status", object -> {
            boolean tainted = isTainted(object);
            boolean differs = tainted != isCondemned(object);
            object.withArray("/status/conditions")
                    .removeIf(each -> each.path("type").asString("").equals(CONDITION));
            object.withArray("/status/conditions")
                    .addObject()
                    .put("type", CONDITION)
                    .put("status", tainted ? "True" : "False")
                    .put("reason", tainted ? "BadLink" : "Resumed")
                    .put("message", tainted ? reason : "rdmawatch does not hold this node")
                    .put("lastHeartbeatTime", now)
                    .put("lastTransitionTime", now);
            return differs;
        });
    }

    /** Writes the node back if {@code edit} says so. The server refuses that once anyone else has written, so nothing of theirs is lost. */
    private boolean update(String node, String part, Predicate<JsonNode> edit) {
        String path = NODES + "/" + URLEncoder.encode(node, UTF_8);
        for (int i = 0; i < MAX_CONFLICTS; i++) {
            JsonNode object = get(path);
            if (!edit.test(object)) {
                return false;
            }
            try {
                if (api.replace(path + part, object)) {
                    return true;
                }
            } catch (IOException e) {
                throw new OperatorException(api.describe(e, "update", "nodes" + part, "update"), e);
            }
        }
        throw new OperatorException("others kept changing the node " + node, "run this again");
    }

    private JsonNode get(String path) {
        try {
            return api.get(path);
        } catch (IOException e) {
            throw new OperatorException(api.describe(e, "read", "nodes", "get and list"), e);
        }
    }

    private static Node nodeOf(JsonNode object) {
        Hold hold = isTainted(object)
                ? Hold.OURS
                : object.at("/spec/unschedulable").asBoolean(false) ? Hold.OTHERS : Hold.NONE;
        return new Node(
                object.at("/metadata/name").asString(""),
                object.at("/metadata/labels").path("kubernetes.io/hostname").asString(""),
                hold,
                !condition(object, "Ready").path("status").asString("True").equals("True"),
                hold == Hold.OTHERS
                        ? "cordoned"
                        : SafeText.of(
                                condition(object, CONDITION).path("message").asString("")));
    }

    private static boolean isTainted(JsonNode object) {
        return object.at("/spec/taints").valueStream().anyMatch(KubernetesScheduler::isOurs);
    }

    private static boolean isOurs(JsonNode taint) {
        return taint.path("key").asString("").equals(TAINT);
    }

    private static boolean isCondemned(JsonNode object) {
        return condition(object, CONDITION).path("status").asString("").equals("True");
    }

    private static JsonNode condition(JsonNode object, String type) {
        return object.at("/status/conditions")
                .valueStream()
                .filter(each -> each.path("type").asString("").equals(type))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
