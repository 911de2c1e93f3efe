package io.rdmawatch.sim.host;

/** What can be planted on an adapter of the simulated host. */
public enum HostFault {
    /** Five symbol errors a second, on a port that counts them. */
    NOISY_CABLE,
    /** The link is down for the last five seconds of every twenty. */
    FLAPPING,
    PORT_DOWN,
    /** The link runs on two of its four lanes. */
    NARROW_LINK,
    /** The PCIe slot runs on half its lanes. */
    NARROW_SLOT,
    /** Twenty drops and five timeouts a second, on an EFA. */
    LOSSY_PATH,
    DEVICE_GONE
}
