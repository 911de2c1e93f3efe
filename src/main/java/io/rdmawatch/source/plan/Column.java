package io.rdmawatch.source.plan;

import java.util.List;

/** What a column of a plan can hold, and its headings in lower case without punctuation, the best first. */
enum Column {
    DEVICE(true, "device", "devicename", "node", "nodename", "hostname", "name", "host", "switch", "system", ""),
    PORT(true, "port", "hcaport", "termination", "interface", "portnumber", "portname", "hca", "adapter", "nic"),
    RACK(true, "rack", "rackname", "devicelocation", "location"),
    HEIGHT(true, "u", "ru", "uheight", "height", "racku", "position"),
    TYPE(true, "type"),
    LABEL(false, "label", "cablelabel", "cableid", "cable"),
    RATE(false, "rate"),
    PROTOCOL(false, "protocol"),
    STATUS(false, "status");

    /** Whether each end has its own. */
    final boolean ofAnEnd;

    private final String headings;

    Column(boolean ofAnEnd, String... headings) {
        this.ofAnEnd = ofAnEnd;
        this.headings = String.join(" ", headings);
    }

    List<String> headings() {
        return List.of(headings.split(" ", -1));
    }
}
