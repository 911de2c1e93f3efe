package io.rdmawatch.testing;

import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/**
 * Scripts that stand in for ibnetdiscover, perfquery, ibswinfo and sudo. Each notes its command line and gives the response
 * that the test set for it; any other line is refused, as by a sudoers rule. At first they tell of one healthy switch
 * with adapters on ports 1 and 2 and nothing on port 3.
 */
public final class FakeTools {
    public static final String LEAF = "0x00000000000a0001";
    public static final String GPU1 = "0x00000000000b0001";
    public static final String GPU2 = "0x00000000000b0002";
    public static final String DISCOVER = "ibnetdiscover --ports";
    public static final String LEAF_QUERY = "perfquery -l -x -G " + LEAF + " 1,2";
    public static final String PORTS = """
            SW     5  3 0x00000000000a0001 4x ???                                    'leaf01'
            SW     5  2 0x00000000000a0001 4x NDR - CA    12  1 0x00000000000b0002 ( 'leaf01' - 'gpu02 mlx5_0' )
            SW     5  1 0x00000000000a0001 4x NDR - CA    11  1 0x00000000000b0001 ( 'leaf01' - 'gpu01 mlx5_0' )
            CA    11  1 0x00000000000b0001 4x NDR - SW     5  1 0x00000000000a0001 ( 'gpu01 mlx5_0' - 'leaf01' )
            CA    12  1 0x00000000000b0002 4x NDR - SW     5  2 0x00000000000a0001 ( 'gpu02 mlx5_0' - 'leaf01' )
            """;
    /** The same fabric, from ibnetdiscover without {@code --ports}. */
    public static final String RECORDS = """
            devid=0xd2f2
            sysimgguid=0xa0001
            Switch\t3 "S-00000000000a0001"\t\t# "leaf01" enhanced port 0 lid 5 lmc 0
            [1]\t"H-00000000000b0001"[1](b0001) \t\t# "gpu01 mlx5_0" lid 11 4xNDR
            [2]\t"H-00000000000b0002"[1](b0002) \t\t# "gpu02 mlx5_0" lid 12 4xNDR

            Ca\t1 "H-00000000000b0001"\t\t# "gpu01 mlx5_0"
            [1](b0001) \t"S-00000000000a0001"[1]\t\t# lid 11 lmc 0 "leaf01" lid 5 4xNDR

            Ca\t1 "H-00000000000b0002"\t\t# "gpu02 mlx5_0"
            [1](b0002) \t"S-00000000000a0001"[2]\t\t# lid 12 lmc 0 "leaf01" lid 5 4xNDR
            """;

    public static final String HARDWARE = """
            =================================================
             leaf01
            =================================================
            part number        | TEST-64
            serial number      | T0001
            PSID               | T_01
            firmware version   | 31.2012.1024
            -------------------------------------------------
            uptime (d-h:m:s)   | 2d-03:04:05
            -------------------------------------------------
            PSU0 status        | OK
                 DC power      | OK
                 fan status    | OK
                 power (W)     | 180
            PSU1 status        | ERROR
                 DC power      | ERROR
                 fan status    | OK
            -------------------------------------------------
            temperature (C)    | 52
            max temp (C)       | 61
            -------------------------------------------------
            fan status         | ERROR
            fan#1 (rpm)        | 6120
            fan#2 (rpm)        | 7100
            -------------------------------------------------
            """;

    private final Path folder;

    public FakeTools(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder.resolve("tools"));
        Files.createFile(this.folder.resolve("calls"));
        for (String tool : List.of("ibnetdiscover", "perfquery", "ibswinfo")) {
            script(tool, """
                    line="${0##*/} $*"
                    echo "$line" >>"${0%/*}/calls"
                    response="${0%/*}/response $(echo "$line" | tr / _)"
                    [ -f "$response" ] || { echo "Sorry, not allowed: $line" >&2; exit 1; }
                    . "$response"
                    """);
        }
        script("sudo", "echo \"sudo $1\" >>\"${0%/*}/calls\"; exec \"$@\"");
        response(DISCOVER, PORTS).response("ibswinfo -d lid-5", HARDWARE);
        response(LEAF_QUERY, extended(1, 250) + extended(2, 500));
        response("perfquery -l -x -G " + GPU1 + " 1", extended(1, 11))
                .response("perfquery -l -x -G " + GPU2 + " 1", extended(1, 12));
        for (String port : List.of(LEAF + " 1", LEAF + " 2", GPU1 + " 1", GPU2 + " 1")) {
            response(
                    "perfquery -E -G " + port,
                    block(
                            "PortRcvErrorDetails counters",
                            Integer.parseInt(port.substring(19)),
                            "",
                            CounterGroup.ERROR_DETAILS,
                            7));
        }
    }

    /** One port of {@code perfquery -x} on a device that has every counter; each has the given value. */
    public static String extended(int port, long value) {
        return block(
                "Port extended counters", port, " (CapMask: 0x5300 CapMask2: 0x0000002)", CounterGroup.BASE, value);
    }

    public static String basic(int port, long value) {
        return block("Port counters", port, " (CapMask: 0x1300)", CounterGroup.BASE, value)
                .replaceAll("Port(Uni|Multi)cast.*\n", "");
    }

    public FakeTools response(String commandLine, String out) throws IOException {
        return response(commandLine, out, "");
    }

    /** {@code then} is shell code that runs after the output is printed. */
    public FakeTools response(String commandLine, String out, String then) throws IOException {
        Path text = Files.writeString(Files.createTempFile(folder, "out", null), out);
        Files.writeString(
                folder.resolve("response " + commandLine.replace('/', '_')), "cat '" + text + "'\n" + then + "\n");
        return this;
    }

    public Path script(String name, String code) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + code + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    /** The command lines since the last call of this method. */
    public List<String> takeCalls() throws IOException {
        List<String> calls = Files.readAllLines(folder.resolve("calls"));
        Files.writeString(folder.resolve("calls"), "");
        return calls;
    }

    /** Its PATH finds these scripts first. */
    public Map<String, String> environment() {
        return Map.of("PATH", folder + ":/usr/bin:/bin");
    }

    private static String block(String heading, int port, String masks, CounterGroup group, long value) {
        var text = new StringBuilder("# " + heading + ": Lid 5 port " + port + masks + "\n");
        text.append(field("PortSelect", Integer.toString(port))).append(field("CounterSelect", "0x0000"));
        CounterCatalogue.onFabric().stream()
                .filter(counter -> counter.onFabric().group() == group)
                .forEach(counter -> text.append(field(counter.specName(), Long.toUnsignedString(value))));
        return text.toString();
    }

    private static String field(String name, String value) {
        return name + ":" + ".".repeat(32 - name.length()) + value + "\n";
    }
}
