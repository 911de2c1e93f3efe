package io.rdmawatch.model.explain;

/**
 * A line of a job's output about its network. Text that the line does not give is empty.
 *
 * @param host as the process calls it, which in a pod is the pod's name
 * @param adapter such as {@code mlx5_3}, or else its GID
 * @param peer the other host's address or name, or on EFA its instance
 * @param peerGid on RoCE and EFA, the other host's port
 * @param detail the error in the library's words
 */
public record LoggedError(Kind kind, String host, String adapter, String peer, String peerGid, String detail) {
    public enum Kind {
        /** This host's own port went down, or its adapter failed. */
        PORT_FAILED,
        /** The peer did not respond, which a fault on the way and a dead process both cause. */
        NO_RESPONSE,
        /** A collective did not end in time, for any reason. */
        TIMEOUT,
        /** An error of memory access or of the peer's software. */
        NOT_THE_NETWORK,
        /** Work that was flushed after an earlier error. */
        CONSEQUENCE
    }
}
