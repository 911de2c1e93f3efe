package io.rdmawatch.model.host;

/**
 * The switch port at the far end of a cable, as it announces itself over LLDP. All of it is untrusted text.
 *
 * @param name the switch's name, or else its chassis id
 * @param current false if it is only remembered, as while the link is down
 */
public record Neighbor(String name, String chassisId, String port, boolean current) {
    public Neighbor remembered() {
        return new Neighbor(name, chassisId, port, false);
    }

    /** Such as {@code leaf3 port Ethernet12}. */
    public String label() {
        return name + " port " + port;
    }
}
