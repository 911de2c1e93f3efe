package io.rdmawatch.store;

import io.rdmawatch.platform.files.JsonMapping;
import tools.jackson.databind.json.JsonMapper;

/** Binds the JSON in the database's rows. It is a class of its own so that a node's agent, which has no such rows, never loads it. */
final class RowJson {
    static final JsonMapper MAPPER = JsonMapping.mapper(256, 16);

    private RowJson() {}
}
