package io.rdmawatch.model.host;

/**
 * The switch port at the far end of a cable, as it announces itself over LLDP. All of it is untrusted text.
 *
 * @param name the switch's name, or else its chassis id
 * @param current false if it is only remembered, as while the link is down
 */
public record Neighbor(String name, String chassisId, String port, boolean current) {
    private static final String CABLED = " is cabled to ";
    private static final String LAST_SEEN = " was last seen on ";

    /** Whether a finding's text has a {@link #clause}. */
    public static boolean isNamedIn(String text) {
        return text.contains(CABLED) || text.contains(LAST_SEEN);
    }

    /** Such as {@code eth3 is cabled to leaf3 port Ethernet12}. */
    public String clause(String subject) {
        return subject + (current ? CABLED : LAST_SEEN) + label();
    }

    public Neighbor remembered() {
        return new Neighbor(name, chassisId, port, false);
    }

    /** Such as {@code leaf3 port Ethernet12}. */
    public String label() {
        return name + " port " + port;
    }
}
