package io.rdmawatch.platform.files;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedReader;

/** Reads text as editors save it: in UTF-8, or in what its byte order mark says, and with any line ending. */
public final class TextFile {
    private TextFile() {}

    /** The whole text, with {@code \n} for every line ending. {@link FileProblem#of} words a failure. */
    public static String read(Path file, int maxBytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new IOException("it is larger than the limit of " + (maxBytes >> 20) + " MiB");
            }
            return plain(decode(new ByteArrayInputStream(bytes)).readAllAsString());
        }
    }

    /** Without byte order marks, and with {@code \n} for every line ending. */
    public static String plain(String text) throws IOException {
        if (text.indexOf('\0') >= 0) {
            throw new IOException(
                    "it holds NUL characters, as UTF-16 without a byte order mark does; save it as UTF-8");
        }
        return text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Streams a text of any size, which may be gzipped. It keeps the line endings, and leaves the stream to its caller. */
    public static BufferedReader open(InputStream stream) throws IOException {
        var in = new BufferedInputStream(stream);
        in.mark(2);
        boolean packed = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        in.reset();
        return new BufferedReader(decode(packed ? new GZIPInputStream(in, 1 << 16) : in));
    }

    /** The rest of a text that {@link #open} gave. */
    public static String readAll(Reader text, int maxMebibytes) throws IOException {
        String all = new BoundedReader(text, (maxMebibytes << 20) + 1).readAllAsString();
        if (all.length() > maxMebibytes << 20) {
            throw new IOException("it is larger than the limit of " + maxMebibytes + " MiB");
        }
        return all;
    }

    public static Reader decode(InputStream bytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(in, Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8")));
    }

    /** Without the sequences that colour a terminal's text or move its cursor. */
    public static String withoutColours(String text) {
        return text.indexOf('\u001b') < 0 ? text : text.replaceAll("\\e\\[[0-9;?]*+[A-Za-z]", "");
    }

    /** Text that was pasted from a web page has no-break spaces, which look like plain ones, and some that have no width. */
    public static String withPlainSpaces(String pasted) {
        return pasted.replace('\u00A0', ' ').replace("\u200B", "");
    }
}
