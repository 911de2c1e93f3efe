package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.cabling.Wiring.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Which hosts are alike. Storage and login hosts are named otherwise than compute hosts, and are not compared with them. */
final class HostKinds {
    private final Map<String, String> kinds = new HashMap<>();

    /** Where names have no common stems, all hosts are of one kind. */
    HostKinds(List<Host> hosts) {
        Map<String, List<Host>> byStem = Majority.groupBy(hosts, host -> stemOf(host.name()));
        int loners = byStem.values().stream()
                .filter(alike -> alike.size() < Majority.MIN_PEERS)
                .mapToInt(List::size)
                .sum();
        byStem.forEach((stem, alike) ->
                alike.forEach(host -> kinds.put(host.name(), loners * 2 > hosts.size() ? "*" : stem)));
    }

    /** Empty for an adapter without a host. */
    String of(String host) {
        return kinds.getOrDefault(host, "");
    }

    private static String stemOf(String name) {
        int end = 0;
        while (end < name.length() && !Character.isDigit(name.charAt(end))) {
            end++;
        }
        return name.substring(0, end).toLowerCase(Locale.ROOT) + "*";
    }
}
