package io.rdmawatch.source.host;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.platform.files.FileProblem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads whatever counters one port, or one device, has on disk. */
final class CounterReader {
    /** Real devices have a few hundred. */
    static final int MAX_FILES = 4096;

    /** What old kernels print when the driver responds to no performance query. */
    private static final String NO_VALUE = "N/A";

    private static final int RESTRICTED_FROM = 2;

    private static final class CounterFile {
        final Counter counter;
        final String path;
        boolean worked;

        CounterFile(Counter counter, String path) {
            this.counter = counter;
            this.path = path;
        }
    }

    private record Listing(List<String> names, List<CounterFile> files) {}

    private final DeviceFiles files;
    private final String base;
    private final Map<CounterFolder, FolderWatch> folders = new LinkedHashMap<>();
    private final Map<CounterFolder, Listing> listings = new EnumMap<>(CounterFolder.class);

    private CounterReader(DeviceFiles files, String base, List<CounterFolder> folders) {
        this.files = files;
        this.base = base;
        folders.forEach(folder -> this.folders.put(folder, new FolderWatch(files.absolute(base + folder.directory))));
    }

    static CounterReader ofPort(DeviceFiles files, int port) {
        return new CounterReader(
                files,
                "ports/" + port + "/",
                List.of(CounterFolder.COUNTERS, CounterFolder.COUNTERS_EXT, CounterFolder.HW_COUNTERS));
    }

    static CounterReader ofDevice(DeviceFiles files) {
        return new CounterReader(files, "", List.of(CounterFolder.DEVICE));
    }

    HostCounters read(DeviceIdentity identity) {
        return read(identity, "");
    }

    /** With the counters of this network interface, if one is named. */
    HostCounters read(DeviceIdentity identity, String netdev) {
        var values = new LinkedHashMap<Counter, Long>(128);
        var unreadable = new HashSet<Counter>();
        for (Map.Entry<CounterFolder, FolderWatch> folder : folders.entrySet()) {
            for (CounterFile file : list(folder.getKey(), folder.getValue(), identity.efa())) {
                String text = files.counter(file.path, file.worked);
                if (text == null) {
                    if (!files.isUnsupported(file.path)) {
                        unreadable.add(file.counter);
                    }
                } else if (!isNoValue(text, identity)) {
                    try {
                        values.put(file.counter, Long.parseUnsignedLong(text));
                        file.worked = true;
                    } catch (NumberFormatException e) {
                        files.notUnderstood(file.path, text);
                        unreadable.add(file.counter);
                    }
                }
            }
        }
        if (!netdev.isEmpty()) {
            readCarrier(netdev, values);
        }
        return new HostCounters(values, unreadable);
    }

    /** Its absence is no fault: an interface may be a bond, or be renamed or moved into a pod at any time. */
    private void readCarrier(String netdev, Map<Counter, Long> values) {
        String text = files.optional("device/net/" + netdev + "/" + Counters.CARRIER_DOWN.file());
        int linkDowns = SysfsValues.number(text, 10, -1);
        if (linkDowns >= 0) {
            values.put(Counters.CARRIER_DOWN, (long) linkDowns);
        }
    }

    /** Whether the driver has refused all the link's error counters from the first try on. */
    boolean refusesErrorCounters() {
        Listing listing = listings.get(CounterFolder.COUNTERS);
        int refused = 0;
        for (CounterFile file : listing == null ? List.<CounterFile>of() : listing.files()) {
            if (file.counter.counterClass() == CounterClass.LINK_ERROR) {
                if (!files.isUnsupported(file.path)) {
                    return false;
                }
                refused++;
            }
        }
        return refused >= RESTRICTED_FROM;
    }

    /** ionic marks a value that it could not decode with all ones. */
    private static boolean isNoValue(String text, DeviceIdentity identity) {
        return text.startsWith(NO_VALUE)
                || (identity.driver().startsWith("ionic") && text.equals(Long.toUnsignedString(-1)));
    }

    /**
     * Lists a folder, and opens its files, anew only if it has changed. One that cannot be listed is read by its last
     * listing, so that each file's loss is recorded.
     */
    private List<CounterFile> list(CounterFolder folder, FolderWatch watch, boolean efa) {
        Listing listing = listings.get(folder);
        if (!watch.hasChanged() && listing != null) {
            return listing.files();
        }
        String directory = base + folder.directory;
        files.close(directory + "/");
        try {
            List<String> names = Sysfs.list(files.absolute(directory)).orElse(List.of());
            if (names.size() > MAX_FILES) {
                throw new IOException("it has more than the limit of " + MAX_FILES + " files");
            }
            List<CounterFile> described =
                    listing != null && listing.names().equals(names) ? listing.files() : describe(folder, names, efa);
            listing = new Listing(names, described);
            listings.put(folder, listing);
        } catch (IOException e) {
            watch.lookAgain();
            files.failed(directory, FileProblem.of(e));
        }
        return listing == null ? List.of() : listing.files();
    }

    private List<CounterFile> describe(CounterFolder folder, List<String> names, boolean efa) {
        var described = new ArrayList<CounterFile>();
        for (String name : names) {
            if (belongsIn(folder, name, efa)) {
                described.add(new CounterFile(
                        CounterCatalogue.describe(folder, name, efa), base + folder.directory + "/" + name));
            }
        }
        return described;
    }

    /** Old EFA drivers put the port's and the device's counters in both folders; each is kept once. */
    private static boolean belongsIn(CounterFolder folder, String name, boolean efa) {
        return switch (folder) {
            case COUNTERS, COUNTERS_EXT, NETDEV, ETHERNET, FABRIC ->
                CounterCatalogue.known(folder, name, efa).isPresent();
            case HW_COUNTERS ->
                !efa || CounterCatalogue.known(CounterFolder.DEVICE, name, true).isEmpty();
            case DEVICE ->
                !name.equals("lifespan")
                        && (!efa
                                || CounterCatalogue.known(CounterFolder.HW_COUNTERS, name, true)
                                        .isEmpty());
        };
    }
}
