package io.rdmawatch.flows.read;

import java.nio.file.Path;

/**
 * How to read.
 *
 * @param format that of records without a header
 */
public record ReadOptions(Layout format, TimeRange range, Path temporaryFolder) {}
