package io.rdmawatch.flows.read;

import io.rdmawatch.flows.count.Owner;
import java.util.Map;

/** What the operator says of MAC addresses and interfaces. */
public record Names(Map<Long, Owner> byMac, Map<String, String> hostsByEni) {
    public static final Names NONE = new Names(Map.of(), Map.of());

    public Names {
        byMac = Map.copyOf(byMac);
        hostsByEni = Map.copyOf(hostsByEni);
    }

    /** The operator's word comes before what the records tell. */
    public Owner ownerOf(long mac, Owner logged) {
        Owner named = byMac.getOrDefault(mac, Owner.UNKNOWN);
        String eni = named.or(logged).eni();
        return named.or(new Owner(eni, hostsByEni.getOrDefault(eni, ""))).or(logged);
    }
}
