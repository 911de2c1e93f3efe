package io.rdmawatch.model.owner;

/** A container that was given a device. */
public record Holder(PodName pod, String container) {}
