package io.rdmawatch.store;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.JsonMapping;
import io.rdmawatch.platform.files.TextFile;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.Optional;
import java.util.zip.ZipException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A snapshot as one JSON document. It is written and read a device at a time, and its fields may stand in any order. */
public final class SnapshotFile {
    public static final int VERSION = 1;
    static final String FORMAT = "rdmawatch-snapshot";
    private static final int MAX_MEBIBYTES = 512;
    private static final int MAX_DEPTH = 16;
    private static final JsonMapper JSON = JsonMapping.builder(MAX_MEBIBYTES, MAX_DEPTH)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private record Document(
            String format, int version, boolean simulated, Optional<SavedHost> host, Optional<SavedFabric> fabric) {}

    private SnapshotFile() {}

    /** Leaves the stream flushed and open. */
    public static void write(SavedSnapshot snapshot, OutputStream out) throws IOException {
        try {
            JSON.writeValue(
                    out,
                    new Document(
                            FORMAT,
                            VERSION,
                            snapshot.simulated(),
                            snapshot.host().map(SavedHost::of),
                            snapshot.fabric().map(SavedFabric::of)));
        } catch (JacksonIOException e) {
            throw requireNonNull(e.getCause());
        }
        out.write('\n');
        out.flush();
    }

    /** Reads plain or gzipped JSON. An {@link OperatorException} names the file and what is wrong with it. */
    public static SavedSnapshot read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(TextFile.open(in), file.toString());
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    /** Whether the text is meant to be a snapshot. Nothing of it is consumed. */
    public static boolean startsLikeOne(BufferedReader text) throws IOException {
        return SnapshotText.startIn(text) >= 0;
    }

    public static SavedSnapshot read(BufferedReader text, String name) throws IOException {
        boolean pasted = text.skip(Math.max(0, SnapshotText.startIn(text))) > 0;
        try (JsonParser parser = JSON.createParser(text)) {
            SavedSnapshot snapshot = parse(parser, name);
            if (pasted ? SnapshotText.goesOn(parser, text) : parser.nextToken() != null) {
                throw new IllegalArgumentException("it goes on after its end");
            }
            return snapshot;
        } catch (JacksonIOException e) {
            throw unreadable(name, requireNonNull(e.getCause()));
        } catch (StreamConstraintsException e) {
            throw new OperatorException(
                    name + " is past the limits of a snapshot, " + MAX_MEBIBYTES + " MiB of JSON nested " + MAX_DEPTH
                            + " deep; name a file that 'rdmawatch snapshot' wrote",
                    e);
        } catch (JacksonException e) {
            throw damaged(name, JsonMapping.damageIn(e), e);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw damaged(name, String.valueOf(e.getMessage()), e);
        }
    }

    /** The failure to show for a file that gave no text. */
    public static OperatorException unreadable(String name, IOException failure) {
        return failure instanceof EOFException || failure instanceof ZipException
                ? damaged(name, "its gzip data is cut short or corrupt", failure)
                : new OperatorException(
                        "cannot read " + name + ": " + FileProblem.of(failure) + "; check the path and its permissions",
                        failure);
    }

    private static SavedSnapshot parse(JsonParser parser, String name) {
        if (!startsAnObject(parser)) {
            throw foreign(name);
        }
        ObjectNode top = JSON.createObjectNode();
        SavedFabric fabric = null;
        for (String field = parser.nextName(); field != null; field = parser.nextName()) {
            parser.nextToken();
            if (field.equals("fabric")) {
                fabric = parser.readValueAs(SavedFabric.class);
            } else {
                top.set(field, parser.<JsonNode>readValueAsTree());
            }
            // Before the body, which a newer version may lay out otherwise.
            if (field.equals("version") && top.has("format")) {
                checkHeader(top, name);
            }
        }
        checkHeader(top, name);

        Document document = JSON.treeToValue(top, Document.class);
        return new SavedSnapshot(
                document.simulated(),
                document.host().map(SavedHost::toSnapshot),
                Optional.ofNullable(fabric).map(SavedFabric::toSnapshot));
    }

    private static boolean startsAnObject(JsonParser parser) {
        try {
            return parser.nextToken() == JsonToken.START_OBJECT;
        } catch (StreamReadException e) {
            return false;
        }
    }

    private static void checkHeader(JsonNode top, String name) {
        if (!FORMAT.equals(top.path("format").stringValue(""))) {
            throw foreign(name);
        }
        int version = top.path("version").intValue(0);
        if (version > VERSION) {
            throw new OperatorException(name + " is a snapshot of version " + version
                    + ", and this rdmawatch reads up to version " + VERSION + "; open it with a newer rdmawatch");
        }
    }

    private static OperatorException foreign(String name) {
        return new OperatorException(name + " is not a snapshot; name a file that 'rdmawatch snapshot' wrote");
    }

    private static OperatorException damaged(String name, String how, Exception cause) {
        return new OperatorException(name + " is damaged: " + how + "; copy or save it again", cause);
    }
}
