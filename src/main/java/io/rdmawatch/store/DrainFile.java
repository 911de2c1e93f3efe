package io.rdmawatch.store;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.drain.DrainLedger;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;

/** The ledger of {@code drain} in {@code drain.json}. */
public final class DrainFile {
    private static final int VERSION = 1;
    private static final Duration LOCK_TIMEOUT = Duration.ofMinutes(1);

    private record Content(long version, DrainLedger ledger) {}

    private final StateFolder folder;
    private final SweeperFile<Content> file;

    public DrainFile(StateFolder folder) {
        this.folder = folder;
        this.file = new SweeperFile<>(folder, "drain", "", VERSION, Content.class);
    }

    /** One run at a time, or two would each fill the cap. */
    public StateLock lock() throws IOException, InterruptedException {
        return folder.lock("drain.lock", LOCK_TIMEOUT)
                .orElseThrow(() -> new OperatorException(
                        "another 'rdmawatch drain' has held " + folder.file("drain.lock")
                                + " for a minute, so nothing was done",
                        "find it with lslocks"));
    }

    public DrainLedger read(Consumer<String> warnings) throws IOException {
        return file.read(Content::ledger, warnings).orElse(DrainLedger.EMPTY);
    }

    public void write(DrainLedger ledger) throws IOException, InterruptedException {
        file.write(new Content(VERSION, ledger));
    }
}
