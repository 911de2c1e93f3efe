package io.rdmawatch.output.prometheus;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Observation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Everything on {@code /metrics}, as sections that features add. Sections are written by many scrapes at once. */
public final class Exposition {
    private final List<BiConsumer<Observation, MetricWriter>> sections = new ArrayList<>();

    public void add(BiConsumer<Observation, MetricWriter> section) {
        sections.add(section);
    }

    /** Adds a section that is written whenever the observation has a part of this type. */
    public <T> void add(Class<T> type, BiConsumer<T, MetricWriter> section) {
        add((observation, out) -> observation.part(type).ifPresent(part -> section.accept(part, out)));
    }

    public void write(Observation observation, MetricWriter out) {
        sections.forEach(section -> section.accept(observation, out));
    }

    public void writeText(Observation observation, OutputStream out) throws IOException {
        try {
            var writer = new TextWriter(out);
            write(observation, writer);
            writer.finish();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
