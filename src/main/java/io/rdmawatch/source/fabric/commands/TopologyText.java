package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.platform.files.TextFile;
import io.rdmawatch.source.fabric.NodeNameMap;
import io.rdmawatch.source.process.CommandResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Saved output of {@code ibnetdiscover}, with or without {@code --ports}, among whatever else the terminal showed. */
public final class TopologyText {
    private static final int MAX_MEBIBYTES = 256;
    private static final Pattern PORT_LINE = Pattern.compile("(?:SW|CA|RT)\\s++\\d++\\s.*");
    private static final Pattern WARNING = Pattern.compile("ibwarn:|iberror:|\\.c:\\d++;");
    private static final String AGAIN = "save it again with 'ibnetdiscover > FILE'";

    private TopologyText() {}

    /** A sweep without counters. A damaged text is refused, since each lost line would look like a missing cable. */
    public static FabricSnapshot read(BufferedReader text, String name, NodeNameMap names, Instant savedAt)
            throws IOException {
        var records = new NodeRecords();
        var portLines = new ArrayList<String>();
        var losses = new ArrayList<String>();
        int number = 0;
        for (Iterator<String> lines = TextFile.plain(TextFile.readAll(text, MAX_MEBIBYTES))
                        .lines()
                        .iterator();
                lines.hasNext(); ) {
            String line = SafeText.of(TextFile.withPlainSpaces(TextFile.withoutColours(lines.next())))
                    .strip();
            number++;
            try {
                if (line.length() > PortLine.MAX_LENGTH) {
                    throw new OperatorException(
                            name + " line " + number + " is longer than any of ibnetdiscover's", AGAIN);
                } else if (PORT_LINE.matcher(line).matches()) {
                    portLines.add(line);
                } else if (WARNING.matcher(line).find()
                        && Ibnetdiscover.LOSS.matcher(line).find()) {
                    losses.add("ibnetdiscover: " + CommandResult.quote(line));
                } else {
                    records.take(line);
                }
            } catch (IllegalArgumentException e) {
                throw new OperatorException(name + " line " + number + " is damaged: " + e.getMessage(), AGAIN, e);
            }
        }
        try {
            List<FabricDevice> devices = records.isEmpty() ? fromPortLines(portLines) : records.devices();
            if (devices.isEmpty()) {
                throw new OperatorException(
                        name + " is neither the output of ibnetdiscover nor a snapshot",
                        "save one with 'ibnetdiscover > FILE' or 'rdmawatch snapshot --fabric'");
            }
            var topology = new Topology(
                    devices.stream()
                            .map(device -> device.withName(names.nameOf(device.nodeGuid(), device.name())))
                            .toList(),
                    List.of());
            return FabricSnapshot.unread(new Discovery(
                    topology, savedAt, Duration.ZERO, losses.size(), 0, losses.isEmpty() ? "" : losses.getFirst()));
        } catch (IllegalArgumentException e) {
            throw new OperatorException(name + " is damaged: " + e.getMessage(), AGAIN, e);
        }
    }

    private static List<FabricDevice> fromPortLines(List<String> lines) {
        PortList list = PortList.parse(lines);
        if (!list.problems().isEmpty()) {
            throw new IllegalArgumentException(list.problems().getFirst());
        }
        return list.devices();
    }
}
