package io.rdmawatch.flows.report;

import io.rdmawatch.flows.count.Owner;

/** One end of a pair. A whole host has no MAC address and no owner. */
record Party(String name, String mac, Owner owner) {
    String host() {
        return owner.host();
    }

    /** The name, after the host if that is known. */
    String fullName() {
        return host().isEmpty() ? name : host() + " " + name;
    }
}
