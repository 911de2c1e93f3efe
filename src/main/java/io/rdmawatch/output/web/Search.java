package io.rdmawatch.output.web;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.cable.CablePort;
import io.rdmawatch.model.cable.InstalledCable;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.model.owner.Owners;
import io.rdmawatch.platform.files.TextFile;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What someone typed to find something, in any of the ways that the web UI and the commands write it: a part of a name, a GUID or
 * the end of it, a LID, a port as in {@code leaf08/2} or {@code leaf08 port 2}, a host with its domain, or a pod.
 */
public final class Search {
    private static final Pattern LID = Pattern.compile("(lid ?)?(?:(\\d{1,5})|0x(\\p{XDigit}{1,4}))");
    private static final Pattern GUID = Pattern.compile("(?:0x)?(\\p{XDigit}{5,16})");

    /** A port is a number or a label of the front panel. The web UI writes the label after the number. */
    private static final Pattern PORT =
            Pattern.compile("(.+?)(?:/| port )(\\d{1,3}(?:/\\d{1,3}){0,2})(?: \\([\\d/]+\\))?");

    private final String text;
    private final int lid;
    private final boolean onlyLid;
    private final long guid;
    private final long guidMask;

    /** The text without its port. */
    private final String name;

    /** Empty if the text names none. */
    private final String port;

    private final Set<String> hosts = new HashSet<>();
    private final Set<String> ownPorts = new HashSet<>();
    private final List<LinkSelector> selectors;

    /** Empty text matches everything. The readings say where pods run. */
    public Search(String typed, Supplier<Observation> readings) {
        text = lower(TextFile.withPlainSpaces(SafeText.of(typed)).strip())
                .replaceAll(" +", " ")
                .replace("⟷", "<->");
        Matcher asPort = PORT.matcher(text);
        name = asPort.matches() ? requireNonNull(asPort.group(1)) : text;
        port = asPort.matches() ? requireNonNull(asPort.group(2)) : "";
        if (!name.contains(" ") && Naming.isHost(Hostlist.key(name))) {
            hosts.add(Hostlist.key(name));
        }
        if (!text.isEmpty()) {
            findPods(readings.get());
        }
        // A list of hosts may stand for millions.
        selectors = Stream.concat(
                        Stream.of(port.isEmpty() ? name : name + "/" + port),
                        port.isEmpty() ? hosts.stream() : Stream.empty())
                .filter(each -> !each.contains("[") && !each.contains(","))
                .distinct()
                .map(LinkSelector::new)
                .toList();
        Matcher asLid = LID.matcher(text);
        boolean isLid = asLid.matches();
        onlyLid = isLid && asLid.group(1) != null;
        if (isLid) {
            String decimal = asLid.group(2);
            lid = decimal == null ? Integer.parseInt(requireNonNull(asLid.group(3)), 16) : Integer.parseInt(decimal);
        } else {
            lid = -1;
        }
        // sysfs writes a GUID in groups of four, with colons.
        Matcher asGuid = GUID.matcher(text.replace(":", ""));
        String digits = asGuid.matches() ? requireNonNull(asGuid.group(1)) : "";
        guid = HexFormat.fromHexDigitsToLong(digits);
        guidMask = digits.isEmpty() ? 0 : -1L >>> (Long.SIZE - 4 * digits.length());
    }

    /** Its kind is shown in words, beside its severity. */
    public boolean matches(Event event) {
        return Stream.of(
                                event.text(),
                                event.kind(),
                                event.kind().replace('_', ' '),
                                KindWords.of(event.kind()),
                                event.subject())
                        .anyMatch(this::isIn)
                || text.equals(WireName.of(event.severity()))
                || ownPorts.contains(event.subject())
                || selectors.stream().anyMatch(selector -> selector.matches(event));
    }

    public boolean matches(Job job) {
        return Stream.of(job.id(), job.name(), job.user()).anyMatch(this::isIn)
                || hasPod(job)
                || job.hostOf(text).isPresent();
    }

    public boolean matches(InstalledCable cable) {
        return cable.ends().stream()
                .anyMatch(end -> matches(end.port())
                        || end.module()
                                .filter(module -> Stream.of(module.serialNumber(), module.partNumber(), module.vendor())
                                        .anyMatch(this::isIn))
                                .isPresent()
                        || end.history().stream().anyMatch(earlier -> isIn(earlier.serialNumber())));
    }

    /** A device as a whole also matches a search for any of its ports. */
    boolean matches(LinkEnd end) {
        return text.isEmpty()
                || matchesExactly(end)
                || namesPort(end)
                || (!onlyLid && (isIn(end.name()) || isIn(end.shortName())))
                || ((port.isEmpty() || end.port() == 0) && isNamed(end));
    }

    boolean matchesExactly(LinkEnd device) {
        return device.lid() == lid
                || (guidMask != 0 && (device.guid() & guidMask) == guid)
                || device.name().equalsIgnoreCase(text)
                || device.shortName().equalsIgnoreCase(text);
    }

    boolean namesPort(LinkEnd end) {
        return !port.isEmpty() && isPort(end.port(), end.label()) && isNamed(end);
    }

    private boolean matches(CablePort end) {
        String host = end.host().orElse("");
        String itsGuid = end.guid().orElse("");
        return Stream.of(end.toString(), end.brief(), itsGuid, end.label().orElse(""))
                        .anyMatch(this::isIn)
                || ownPorts.contains(end.id())
                || ((port.isEmpty() || isPort(end.port(), end.label().orElse("")))
                        && isNamed(host, end.name(), itsGuid));
    }

    private boolean isPort(int number, String label) {
        return port.equals(Integer.toString(number)) || port.equals(label);
    }

    private boolean isNamed(LinkEnd end) {
        return isNamed(end.host(), end.name(), end.shortName())
                || (name.startsWith("0x") && name.equals(Guid.text(end.guid())));
    }

    private boolean isNamed(String host, String... names) {
        return hosts.contains(Hostlist.key(host)) || Stream.of(names).anyMatch(name::equalsIgnoreCase);
    }

    /** Port 2 is not port 20. */
    private boolean isIn(String shown) {
        String all = lower(shown);
        for (int at = all.indexOf(text); at >= 0; at = all.indexOf(text, at + 1)) {
            int next = at + text.length();
            if (port.isEmpty() || next == all.length() || !Character.isDigit(all.charAt(next))) {
                return true;
            }
        }
        return false;
    }

    /** Those of the scheduler's jobs, and those that hold this host's devices. */
    private void findPods(Observation now) {
        now.part(RunningJobs.class).stream()
                .flatMap(running -> running.all().stream())
                .filter(this::hasPod)
                .forEach(job -> job.hostOf(podName()).map(Hostlist::key).ifPresent(hosts::add));
        Owners owners = Owners.in(now);
        now.part(HostSnapshot.class).ifPresent(host -> {
            for (HostDevice device : host.devices()) {
                if (owners.podsOf(device).stream()
                        .anyMatch(pod -> text.equals(pod.name()) || text.equals(pod.label()))) {
                    device.ports().forEach(each -> ownPorts.add(device.idOf(each)));
                    Optional.of(Hostlist.key(host.machine().hostname()))
                            .filter(Naming::isHost)
                            .ifPresent(hosts::add);
                }
            }
        });
    }

    private boolean hasPod(Job job) {
        return job.pods().containsKey(podName())
                && (text.equals(podName()) || text.equals(job.user() + "/" + podName()));
    }

    /** Without its namespace. */
    private String podName() {
        return text.substring(text.indexOf('/') + 1);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
