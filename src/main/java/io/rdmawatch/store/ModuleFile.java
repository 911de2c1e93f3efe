package io.rdmawatch.store;

import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.fabric.Shard;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which module has been in which port, so that a cable's past outlives a restart. */
public final class ModuleFile {
    private static final int VERSION = 1;

    private record Content(long version, List<Installation> installations) {}

    private final SweeperFile<Content> file;

    /** {@code localPort} and the shard keep apart the files of several agents on one host; the port may be empty. */
    public ModuleFile(StateFolder folder, String localPort, Shard shard) {
        String suffix = Stream.of(localPort, shard.equals(Shard.WHOLE) ? "" : shard.toString())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("-"));
        this.file = new SweeperFile<>(folder, "modules", suffix, VERSION, Content.class);
    }

    public String name() {
        return file.name();
    }

    /** Throws {@link OperatorException} if the file is a newer release's or cannot be read, and must be left alone. */
    public CableHistory read(Consumer<String> warnings) throws IOException {
        return file.read(
                        content -> new CableHistory(content.installations()),
                        damage -> warnings.accept(damage + "; the history of serial numbers starts again"))
                .orElse(CableHistory.EMPTY);
    }

    public void write(CableHistory history) throws IOException, InterruptedException {
        file.write(new Content(VERSION, history.all()));
    }
}
