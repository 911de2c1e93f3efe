package io.rdmawatch.model.health;

import java.time.Instant;

/**
 * One reason why this node is not healthy.
 *
 * @param device empty if it is about the whole node
 * @param port 0 if it is about the whole node
 * @param counter the counter's file name, if one is the cause
 * @param text the evidence, which starts with the port's name
 * @param since when it was first seen, without a break
 */
public record Finding(
        FindingKind kind, Health health, String device, int port, String counter, String text, Instant since) {

    public static Finding ofNode(FindingKind kind, Health health, String text, Instant since) {
        return new Finding(kind, health, "", 0, "", text, since);
    }

    public String action() {
        return kind.action;
    }

    public Finding withText(String newText) {
        return new Finding(kind, health, device, port, counter, newText, since);
    }

    public Finding withSince(Instant time) {
        return new Finding(kind, health, device, port, counter, text, time);
    }
}
