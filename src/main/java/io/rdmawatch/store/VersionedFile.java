package io.rdmawatch.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.JsonMapping;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import tools.jackson.core.JacksonException;

/**
 * A JSON file in the state folder that carries its format's version. Raise the version for any change that an older release would
 * misread, and keep reading every earlier one. A new field, kind or counter needs no new version.
 */
record VersionedFile(StateFolder folder, String name, int version, int maxMebibytes) {
    /** Empty if there is no file. A link is not followed. */
    Optional<BasicFileAttributes> attributes() {
        try {
            boolean missing = Files.notExists(path(), NOFOLLOW_LINKS) || !Files.isDirectory(folder.path());
            return missing
                    ? Optional.empty()
                    : Optional.of(Files.readAttributes(path(), BasicFileAttributes.class, NOFOLLOW_LINKS));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /**
     * @param parser throws {@link IllegalArgumentException} for damage, and calls {@link #refuseNewer} before it reads the body
     * @throws OperatorException if it is a newer release's or may not be read, and must be left alone
     */
    <T> T read(BasicFileAttributes attributes, Function<byte[], T> parser) throws DamagedFileException {
        if (!attributes.isRegularFile() || attributes.size() > (long) maxMebibytes << 20) {
            throw new DamagedFileException(path(), "it is not a plain file of at most " + maxMebibytes + " MiB");
        }
        try (InputStream in = Files.newInputStream(path(), NOFOLLOW_LINKS)) {
            return parser.apply(in.readAllBytes());
        } catch (JacksonException e) {
            throw new DamagedFileException(path(), JsonMapping.damageIn(e));
        } catch (IllegalArgumentException e) {
            throw new DamagedFileException(path(), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Differs once the file has been replaced. */
    static String stampOf(BasicFileAttributes file) {
        return file.fileKey() + " " + file.size() + " "
                + file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
    }

    void refuseNewer(long found) {
        if (found > version) {
            throw new OperatorException(
                    path() + " has format version " + found + ", from a newer rdmawatch, and was left alone",
                    "upgrade, or name another --state.dir");
        }
    }

    private Path path() {
        return folder.file(name);
    }

    private OperatorException unreadable(IOException cause) {
        return new OperatorException(
                "cannot read " + path() + ": " + FileProblem.of(cause),
                "run as its owner, or name another --state.dir",
                cause);
    }
}
