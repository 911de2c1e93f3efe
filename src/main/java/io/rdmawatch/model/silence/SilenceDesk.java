package io.rdmawatch.model.silence;

import java.util.List;

/** Where silences are added and ended: a state folder, or a running agent. A refusal is an {@link OperatorException}. */
public interface SilenceDesk {
    /** The JSON of every answer. */
    record Listed(List<Silence> silences) {}

    /** Those that are in force. */
    List<Silence> list();

    Silence add(SilenceRequest request) throws InterruptedException;

    /** Ends it now. */
    Silence remove(String id) throws InterruptedException;
}
