package io.rdmawatch.flows.count;

/** What a MAC address belongs to. Either part is empty where it is not known. */
public record Owner(String eni, String host) {
    public static final Owner UNKNOWN = new Owner("", "");

    /** This, with its gaps filled from the other. */
    public Owner or(Owner other) {
        return new Owner(eni.isEmpty() ? other.eni : eni, host.isEmpty() ? other.host : host);
    }
}
