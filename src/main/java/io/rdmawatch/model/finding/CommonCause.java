package io.rdmawatch.model.finding;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;

/**
 * What a finding has in common with many others that began with it.
 *
 * @param device the switch that the links were lost behind; else empty
 */
public record CommonCause(
        FindingKind kind, @JsonProperty("switch") String device, Instant since) {}
