package io.rdmawatch.store;

import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.EndJson;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** The cables that an agent has seen, so that a restart does not hide one that is gone. */
public final class CableFile {
    private static final int VERSION = 1;

    private record Content(long version, List<SavedCable> cables) {}

    private record SavedCable(EndJson a, EndJson b, OptionalInt lanes, Optional<String> speed) {
        static SavedCable of(Cable cable) {
            Optional<LinkRate> best = Optional.ofNullable(cable.bestRate());
            return new SavedCable(
                    EndJson.of(cable.a()),
                    EndJson.of(cable.b()),
                    best.stream().mapToInt(LinkRate::lanes).findFirst(),
                    best.map(rate -> rate.speed().name()));
        }

        Cable toCable() {
            return Cable.between(a.toEnd(), b.toEnd(), LinkRate.parse(lanes, speed));
        }
    }

    private final SweeperFile<Content> file;

    /** {@code localPort} keeps apart the files of agents that sweep different fabrics from one host; it may be empty. */
    public CableFile(StateFolder folder, String localPort) {
        this.file = new SweeperFile<>(folder, "cables", localPort, VERSION, Content.class);
    }

    public String name() {
        return file.name();
    }

    /**
     * Empty if there is no file. A damaged one is set aside, and {@code warnings} hears of it.
     *
     * @throws OperatorException if it is a newer release's or cannot be read, and must be left alone
     */
    public List<Cable> read(Consumer<String> warnings) throws IOException {
        return file.read(
                        content -> content.cables().stream()
                                .map(SavedCable::toCable)
                                .toList(),
                        damage -> warnings.accept(damage + "; links that are down now are no longer missed"))
                .orElse(List.of());
    }

    public void write(List<Cable> cables) throws IOException, InterruptedException {
        file.write(new Content(VERSION, cables.stream().map(SavedCable::of).toList()));
    }
}
