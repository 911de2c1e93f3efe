package io.rdmawatch.platform.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a small text file as editors really save it: with a byte order mark, in UTF-16, with any line ending. */
public final class TextFile {
    private TextFile() {}

    /** The whole text, with {@code \n} for every line ending. {@link FileProblem#of} words a failure. */
    public static String read(Path file, int maxBytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new IOException("it is larger than the limit of " + maxBytes / 1024 + " KiB");
            }
            return decode(bytes);
        }
    }

    public static String decode(byte[] bytes) {
        String text = new String(bytes, charsetOf(bytes));
        return text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Tells UTF-16 from UTF-8 by the first two bytes: a byte order mark, or the zero half of a Latin letter. */
    public static Charset charsetOf(byte[] start) {
        if (start.length < 2) {
            return UTF_8;
        }
        if ((start[0] == (byte) 0xFF && start[1] == (byte) 0xFE) || (start[0] != 0 && start[1] == 0)) {
            return UTF_16LE;
        }
        if ((start[0] == (byte) 0xFE && start[1] == (byte) 0xFF) || (start[0] == 0 && start[1] != 0)) {
            return UTF_16BE;
        }
        return UTF_8;
    }
}
