package io.rdmawatch.output.cloudwatch;

import java.io.PrintStream;
import java.util.List;

/** One record a line, for a log shipper. */
final class StreamSink extends Sink {
    private final PrintStream out;

    StreamSink(PrintStream out) {
        this.out = out;
    }

    @Override
    Outcome send(List<LogEvent> batch) {
        batch.forEach(event -> out.writeBytes(event.line));
        // A PrintStream never forgets an error, so trying again would repeat the batch for ever.
        return out.checkError() ? new Outcome.Taken(batch.size(), "standard output is closed or full") : DELIVERED;
    }
}
