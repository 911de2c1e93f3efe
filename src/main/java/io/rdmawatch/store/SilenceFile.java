package io.rdmawatch.store;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.Silences;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.log.ProblemLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/** The silences in {@code silences.json}, which every command and agent on a state folder shares. Each check reads it, so it is not bound to records. */
public final class SilenceFile {
    public static final String NAME = "silences.json";

    private static final int MAX_MEBIBYTES = 64;
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(15);

    private final VersionedFile file;
    private final ProblemLog log = new ProblemLog("silences");
    private String seen = "";
    private Silences known = Silences.NONE;

    public SilenceFile(StateFolder folder) {
        this.file = new VersionedFile(folder, NAME, 1, MAX_MEBIBYTES);
    }

    /** For the rules. A file that cannot be read is logged, and what was last read stays in force. */
    public synchronized Silences current() {
        try {
            read();
            log.update(List.of());
        } catch (OperatorException e) {
            log.update(List.of(String.valueOf(e.getMessage())));
        }
        return known;
    }

    /** Throws {@link OperatorException} if the file is damaged, a newer release's or may not be read. */
    public synchronized Silences read() {
        Optional<BasicFileAttributes> attributes = file.attributes();
        String stamp = attributes.map(VersionedFile::stampOf).orElse("");
        if (!stamp.equals(seen)) {
            try {
                known = attributes.isEmpty() ? Silences.NONE : file.read(attributes.get(), this::parse);
            } catch (DamagedFileException e) {
                throw new OperatorException(
                        String.valueOf(e.getMessage()), "move it away, and add the silences again", e);
            }
            seen = stamp;
        }
        return known;
    }

    /** Stores what {@code change} makes of the stored silences. Throws {@link OperatorException} if it cannot. */
    public void update(UnaryOperator<List<Silence>> change) throws InterruptedException {
        try (StateLock _ = file.folder()
                .lock("silences.lock", LOCK_TIMEOUT)
                .orElseThrow(() -> new IOException("another process holds silences.lock"))) {
            byte[] bytes = bytesOf(change.apply(read().all()));
            if (bytes.length > MAX_MEBIBYTES << 20) {
                throw new OperatorException(
                        "the silences would pass the limit of " + MAX_MEBIBYTES + " MiB", "name fewer hosts");
            }
            file.folder().replace(NAME, out -> out.write(bytes));
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot store " + file.folder().file(NAME) + ": " + FileProblem.of(e),
                    "run as the folder's owner, or check --state.dir",
                    e);
        }
    }

    private Silences parse(byte[] bytes) {
        JsonObject root = JsonObject.parse(bytes);
        file.refuseNewer(root.getLong("version"));
        return new Silences(root.list(
                "silences",
                json -> new Silence(
                        SafeText.of(json.text("id")),
                        SafeText.of(json.text("what")),
                        new Silence.Cover(
                                json.texts("hosts"),
                                json.texts("devices"),
                                json.texts("ports"),
                                json.flag("this_node")),
                        json.time("from"),
                        json.time("until"),
                        SafeText.of(json.text("comment")))));
    }

    private byte[] bytesOf(List<Silence> silences) {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JsonObject.FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject()
                    .writeNumberProperty("version", file.version())
                    .writeArrayPropertyStart("silences");
            for (Silence silence : silences) {
                json.writeStartObject()
                        .writeStringProperty("id", silence.id())
                        .writeStringProperty("what", silence.what())
                        .writeNumberProperty("from", silence.from().toEpochMilli())
                        .writeNumberProperty("until", silence.until().toEpochMilli())
                        .writeStringProperty("comment", silence.comment())
                        .writeBooleanProperty("this_node", silence.cover().thisNode());
                write("hosts", silence.cover().hosts(), json);
                write("devices", silence.cover().devices(), json);
                write("ports", silence.cover().ports(), json);
                json.writeEndObject();
            }
            json.writeEndArray().writeEndObject().writeRaw('\n');
        }
        return bytes.toByteArray();
    }

    private static void write(String name, List<String> texts, JsonGenerator json) {
        json.writeName(name).writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
}
