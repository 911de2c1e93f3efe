package io.rdmawatch.source.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Single reads of kernel files. Paths are strings and streams are unbuffered: a poll opens a thousand files. */
final class Sysfs {
    /** The kernel gives an attribute one page. */
    static final int PAGE = 4096;

    private Sysfs() {}

    /** Fills the buffer with one read, as the kernel intends, and gives the length. */
    static int read(String path, byte[] buffer) throws IOException {
        try (var in = new FileInputStream(path)) {
            return Math.max(0, in.read(buffer));
        } catch (FileNotFoundException e) {
            throw whyNotOpened(path);
        }
    }

    /** A file's text without the space around it; empty if it cannot be read. */
    static String textOrEmpty(String path) {
        try {
            byte[] buffer = new byte[PAGE];
            return new String(buffer, 0, read(path, buffer), UTF_8).strip();
        } catch (IOException e) {
            return "";
        }
    }

    /** The names in a folder, sorted; empty if there is no such folder. */
    static Optional<List<String>> list(String path) throws IOException {
        String[] names = sortedNames(path);
        if (names == null) {
            if (Files.notExists(Path.of(path))) {
                return Optional.empty();
            }
            // Only this interface says why.
            try (var _ = Files.newDirectoryStream(Path.of(path))) {
                throw new IOException("it changed while it was listed");
            }
        }
        return Optional.of(Arrays.asList(names));
    }

    /** As {@link #list}, for a folder whose absence or failure is no fault. */
    static List<String> namesIn(String path) {
        String[] names = sortedNames(path);
        return names == null ? List.of() : Arrays.asList(names);
    }

    /** A missing folder is not even opened: ibsim's shim starts up at that call, and cannot do so on two threads at once. */
    private static String @Nullable [] sortedNames(String path) {
        var folder = new File(path);
        String[] names = folder.exists() ? folder.list() : null;
        if (names != null) {
            Arrays.sort(names);
        }
        return names;
    }

    /** The last part of where a link leads; empty if it is no link. */
    static String linkName(String path) {
        try {
            Path name = Files.readSymbolicLink(Path.of(path)).getFileName();
            return name == null ? "" : name.toString();
        } catch (IOException e) {
            return "";
        }
    }

    static IOException whyNotOpened(String path) {
        Path file = Path.of(path);
        if (Files.notExists(file)) {
            return new NoSuchFileException(path);
        }
        if (Files.isDirectory(file)) {
            return new IOException("it is a folder");
        }
        return Files.isReadable(file) ? new IOException("it cannot be opened") : new AccessDeniedException(path);
    }
}
