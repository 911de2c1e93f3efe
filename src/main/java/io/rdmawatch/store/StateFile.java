package io.rdmawatch.store;

import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/** The verdict's state on disk. It is parsed again only when another process has replaced it. For one thread at a time. */
public final class StateFile {
    public static final String NAME = "state.json";

    private final VersionedFile file;
    private String seen = "";

    public StateFile(StateFolder folder) {
        this.file = new VersionedFile(folder, NAME, 1, 64);
    }

    /**
     * The file's content, unless it is missing or is what this object last read or wrote.
     *
     * @throws OperatorException if it is a newer release's, or may not be read
     */
    public Optional<SavedState> readIfChanged() throws DamagedFileException {
        Optional<BasicFileAttributes> attributes = file.attributes();
        if (attributes.isEmpty() || VersionedFile.stampOf(attributes.get()).equals(seen)) {
            return Optional.empty();
        }
        SavedState state = file.read(attributes.get(), bytes -> {
            JsonObject root = JsonObject.parse(bytes);
            file.refuseNewer(root.getLong("version"));
            return StateReader.read(root);
        });
        seen = VersionedFile.stampOf(attributes.get());
        return Optional.of(state);
    }

    public void write(SavedState state) throws IOException {
        file.folder().replace(NAME, out -> out.write(StateWriter.bytesOf(state, file.version())));
        seen = file.attributes().map(VersionedFile::stampOf).orElse("");
    }
}
