package io.rdmawatch.store;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.platform.files.JsonMapping;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.json.JsonMapper;

/** A sweeper's JSON file in the state folder, bound to a record that has a {@code version}. It is read at the start, and then only written. */
final class SweeperFile<C> {
    private static final int MAX_MEBIBYTES = 256;
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(5);
    private static final JsonMapper JSON = JsonMapping.mapper(MAX_MEBIBYTES, 16);

    private record Header(long version) {}

    private final VersionedFile file;
    private final Class<C> type;

    /** {@code suffix} keeps apart the files of several agents on one host; it may be empty. */
    SweeperFile(StateFolder folder, String stem, String suffix, int version, Class<C> type) {
        String name = stem + (suffix.isEmpty() ? "" : "-" + suffix.replaceAll("[^\\w.-]", "-")) + ".json";
        this.file = new VersionedFile(folder, name, version, MAX_MEBIBYTES);
        this.type = type;
    }

    String name() {
        return file.name();
    }

    /**
     * Empty if there is no file. A damaged one is set aside, and {@code warnings} hears of it.
     *
     * @throws OperatorException if it is a newer release's or cannot be read, and must be left alone
     */
    <T> Optional<T> read(Function<C, T> meaning, Consumer<String> warnings) throws IOException {
        Optional<BasicFileAttributes> attributes = file.attributes();
        try {
            return attributes.isEmpty()
                    ? Optional.empty()
                    : Optional.of(file.read(attributes.get(), bytes -> meaning.apply(parse(bytes))));
        } catch (DamagedFileException e) {
            warnings.accept(e.getMessage() + " and was set aside as "
                    + file.folder().setAside(name()).getFileName());
            return Optional.empty();
        }
    }

    void write(C content) throws IOException, InterruptedException {
        try (StateLock _ = file.folder()
                .lock(name() + ".lock", LOCK_TIMEOUT)
                .orElseThrow(() -> new IOException("another process holds its lock"))) {
            file.folder().replace(name(), out -> JSON.writeValue(out, content));
        } catch (JacksonIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private C parse(byte[] bytes) {
        file.refuseNewer(Optional.ofNullable(JSON.readValue(bytes, Header.class))
                .orElseThrow(() -> new IllegalArgumentException("it holds no JSON object"))
                .version());
        return JSON.readValue(bytes, type);
    }
}
