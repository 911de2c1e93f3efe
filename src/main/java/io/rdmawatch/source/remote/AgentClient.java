package io.rdmawatch.source.remote;

import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.cable.CableQuery;
import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.model.cabling.CablingJson;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.model.links.LinksJson;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;

/** Asks a running agent how things are now. */
public record AgentClient(AgentConnection agent) {
    static final int ALL = 1_000_000;

    public record Links(LinkReport report, boolean simulated) {}

    public record Cabling(CablingReport report, boolean simulated) {}

    /** With {@code all}, also the links that have no finding. */
    public Links links(boolean all) {
        return agent.ask("GET", AgentConnection.path("links", "limit", ALL, "all", all), null, AgentClient::readLinks);
    }

    public CablesJson cables(CableQuery query) {
        return agent.ask(
                "GET",
                AgentConnection.path(
                        "cables",
                        "limit",
                        ALL,
                        "hosts",
                        Hostlist.format(query.hosts()),
                        "switch",
                        query.device(),
                        "part",
                        query.part(),
                        "serial",
                        query.serial(),
                        "cable",
                        query.cable()),
                null,
                AgentClient::readCables);
    }

    /** What the agent makes of the cabling, by its own plan. */
    public Cabling cabling() {
        return agent.ask("GET", AgentConnection.path("cabling", "limit", ALL), null, AgentClient::readCabling);
    }

    /** The agent's latest sweep, which the reader gets as a snapshot file. */
    public SavedSnapshot snapshot(Function<InputStream, SavedSnapshot> reader) {
        return agent.ask("GET", AgentConnection.path("cabling/snapshot"), null, reader);
    }

    /** Gives the number of links that the agent forgot. */
    public int forget(LinkSelector selector) {
        return agent.send(
                        "POST",
                        AgentConnection.path("links/forget", "link", selector.text()),
                        null,
                        LinksJson.Forgotten.class)
                .forgotten();
    }

    /** Ends the agent's hold on these hosts' links. */
    public void repaired(List<String> hosts) {
        agent.send(
                "POST",
                AgentConnection.path("links/repaired", "hosts", Hostlist.format(hosts)),
                null,
                LinksJson.Repaired.class);
    }

    static Links readLinks(InputStream body) {
        LinksJson json = AgentConnection.read(body, LinksJson.class);
        return new Links(json.toReport(), json.simulated());
    }

    static CablesJson readCables(InputStream body) {
        return AgentConnection.read(body, CablesJson.class);
    }

    static Cabling readCabling(InputStream body) {
        CablingJson json = AgentConnection.read(body, CablingJson.class);
        return new Cabling(json.toReport(), json.simulated());
    }
}
