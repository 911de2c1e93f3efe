package io.rdmawatch.model.fabric;

public enum NodeKind {
    ADAPTER("CA"),
    SWITCH("SW"),
    ROUTER("RT");

    /** As ibnetdiscover prints it. */
    public final String code;

    NodeKind(String code) {
        this.code = code;
    }
}
