package io.rdmawatch.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The verdict's state on disk. It is parsed again only when another process has replaced it. For one thread at a time. */
public final class StateFile {
    public static final String NAME = "state.json";

    private static final int MOST_MEBIBYTES = 64;

    /** The file cannot be understood, and must be set aside before another is written. */
    public static final class DamagedException extends IOException {
        DamagedException(String why) {
            super(why);
        }
    }

    private final StateFolder folder;
    private String seen = "";

    public StateFile(StateFolder folder) {
        this.folder = folder;
    }

    /**
     * The file's content, unless it is missing or is what this object last read or wrote.
     *
     * @throws OperatorException if it is a newer release's, or may not be read
     */
    public Optional<SavedState> readIfChanged() throws DamagedException {
        Path file = folder.file(NAME);
        if (Files.notExists(file, NOFOLLOW_LINKS) || !Files.isDirectory(folder.path())) {
            return Optional.empty();
        }
        byte[] bytes;
        String stamp;
        try {
            BasicFileAttributes attributes = attributes();
            stamp = stampOf(attributes);
            if (stamp.equals(seen)) {
                return Optional.empty();
            }
            boolean plausible = attributes.isRegularFile() && attributes.size() <= (long) MOST_MEBIBYTES << 20;
            bytes = plausible ? Files.readAllBytes(file) : null;
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot read " + file + ": " + FileProblem.of(e)
                            + "; run as its owner, or name another --state.dir",
                    e);
        }
        if (bytes == null) {
            throw new DamagedException("it is not a plain file of at most " + MOST_MEBIBYTES + " MiB");
        }
        SavedState state = parse(bytes);
        seen = stamp;
        return Optional.of(state);
    }

    public void write(SavedState state) throws IOException {
        folder.replace(NAME, StateWriter.bytesOf(state));
        seen = stampOf(attributes());
    }

    private SavedState parse(byte[] bytes) throws DamagedException {
        try {
            JsonObject root = JsonObject.parse(bytes);
            long version = root.whole("version");
            if (version > StateWriter.VERSION) {
                throw new OperatorException(folder.file(NAME) + " has format version " + version
                        + ", from a newer rdmawatch, and was left alone; upgrade, or name another --state.dir");
            }
            return StateReader.read(root);
        } catch (IllegalArgumentException e) {
            throw new DamagedException(String.valueOf(e.getMessage()));
        }
    }

    private BasicFileAttributes attributes() throws IOException {
        return Files.readAttributes(folder.file(NAME), BasicFileAttributes.class, NOFOLLOW_LINKS);
    }

    private static String stampOf(BasicFileAttributes file) {
        return file.fileKey() + " " + file.size() + " "
                + file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
    }
}
