package io.rdmawatch.output.cloudwatch;

import java.util.Set;

/**
 * What goes into the records.
 *
 * @param nodeName empty text for the host's name
 * @param logStream empty text for the node's name
 * @param emfVersion 1 is the documented {@code _aws} form, and 0 the one that Container Insights writes
 */
public record RecordSettings(
        String clusterName,
        String nodeName,
        String namespace,
        Set<Level> levels,
        String eniDimension,
        boolean allCounters,
        Values values,
        int emfVersion,
        String logGroup,
        String logStream) {
    public static final String ENI_DIMENSION = "ElasticNetworkInterfaceId";
    public static final String SHIPPED_ENI_DIMENSION = "NetworkInterfaceId";

    public enum Values {
        RATE,
        INCREASE
    }

    public RecordSettings {
        levels = Set.copyOf(levels);
    }
}
