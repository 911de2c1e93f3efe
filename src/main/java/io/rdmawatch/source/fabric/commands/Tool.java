package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.source.mad.umad.PortChoice;
import io.rdmawatch.source.process.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the outside commands, as its flags describe it.
 *
 * @param name the prefix of its flags, such as {@code perfquery}
 * @param timeout for one process
 * @param atOnce how many of its processes may run together
 * @param localPort the port to work from, if the operator named one; otherwise the command chooses as it always does
 */
public record Tool(
        String name,
        String path,
        Duration timeout,
        int atOnce,
        @Nullable PortChoice localPort) implements Program {
    /** The arguments of an InfiniBand tool, after those that choose the local port. */
    List<String> fromLocalPort(List<String> arguments) {
        var all = new ArrayList<String>();
        if (localPort != null) {
            all.addAll(List.of("-C", localPort.device()));
            if (localPort.port() > 0) {
                all.addAll(List.of("-P", Integer.toString(localPort.port())));
            }
        }
        all.addAll(arguments);
        return all;
    }

    /** A switch as NVIDIA's firmware tools name it: {@code lid-LID[,DEVICE[,PORT]]}. */
    String inBandName(int lid) {
        return "lid-" + lid
                + (localPort == null
                        ? ""
                        : "," + localPort.device() + (localPort.port() > 0 ? "," + localPort.port() : ""));
    }
}
