package io.rdmawatch.action;

import io.rdmawatch.model.links.LinkReport;
import java.util.List;

/** The agent whose verdict is acted on. */
public interface Sweeper {
    /** With every link. */
    LinkReport report();

    /** Ends the hold on these hosts' links, and gives a report whose counters were all read after that. */
    LinkReport reportAfterRepairOf(List<String> hosts) throws InterruptedException;
}
