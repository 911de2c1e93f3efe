package io.rdmawatch.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.sim.fabric.RegisterAgent;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import io.rdmawatch.source.mad.Reply;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The real mstreg and mstlink, on a simulated fabric. They send Sets, and write to a chip's command mailbox, so they run only over a
 * stand-in for libibumad that hands every MAD to this class.
 */
public final class Mstflint implements AutoCloseable {
    private static final Path ROOT = ToolCache.folder().resolve("mstflint");
    private static final Path LIBRARIES = ROOT.resolve("usr/lib/x86_64-linux-gnu");
    private static final Pattern ROW = Pattern.compile("(?m)^(\\S+) +\\| 0x(\\p{XDigit}{8})");
    private static final int CONFIG_SPACE = 0x0050;
    private static final int CHIP_ID = 0xF0014;
    private static final int MAILBOX = 0x2000;

    /** Every MAD that the tools have sent. */
    public final List<byte[]> requests = Collections.synchronizedList(new ArrayList<>());

    /** May change the response to a request for one of our registers. */
    public volatile Consumer<byte[]> afterResponse = _ -> {};

    private final SimFabric fabric;
    private final Path socket;
    private final Path standIn;
    private final ServerSocketChannel server;

    public Mstflint(SimFabric fabric, Path folder) throws IOException, InterruptedException {
        assertThat(ROOT.resolve(".installed"))
                .as("scripts/test unpacks mstflint")
                .exists();
        this.fabric = fabric;
        socket = folder.resolve("mads");
        standIn = folder.resolve("umad-to-socket.so");
        Run built = Run.program(new ProcessBuilder(
                "gcc",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-shared",
                "-fPIC",
                "-o",
                standIn.toString(),
                "src/test/c/umad-to-socket.c"));
        assertThat(built.exitCode()).as(built.err()).isZero();
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
        Thread.ofVirtual().start(this::accept);
    }

    /** What a tool prints about a device. It must succeed. */
    public String run(String tool, SimDevice device, String... args) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                LIBRARIES.resolve("ld-linux-x86-64.so.2").toString(),
                "--library-path",
                LIBRARIES.toString(),
                "--preload",
                standIn.toString(),
                ROOT.resolve("usr/bin/" + tool).toString(),
                "-d",
                "lid-" + device.lid()));
        command.addAll(List.of(args));
        var program = new ProcessBuilder(command).directory(socket.getParent().toFile());
        program.environment().putAll(Map.of("SIMULATOR_SOCKET", socket.toString(), "MSTFLINT_ROOT", ROOT.toString()));
        Run run = Run.program(program);
        assertThat(run.exitCode()).as(run.out() + run.err()).isZero();
        return run.out().replaceAll("\u001b\\[[\\d;]*m", "");
    }

    /** Reads a register, such as {@code MFSM --indexes tacho=3}. mstreg prints all pages at once, so a field's name may repeat. */
    public Map<String, List<Long>> mstreg(SimDevice device, String register) throws IOException, InterruptedException {
        return ROW.matcher(run("mstreg", device, ("--get --reg_name " + register).split(" ")))
                .results()
                .collect(Collectors.groupingBy(
                        row -> row.group(1),
                        Collectors.mapping(row -> Long.parseLong(row.group(2), 16), Collectors.toList())));
    }

    /** NVIDIA's description of a switch's registers, as XML. */
    public static String database() throws IOException {
        return Files.readString(
                ROOT.resolve("usr/share/mstflint/prm_dbs/switch/ext/register_access_table.adb"), ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void accept() {
        try {
            while (true) {
                SocketChannel tool = server.accept();
                Thread.ofVirtual().start(() -> serve(tool));
            }
        } catch (IOException _) {
            // The test has ended.
        }
    }

    private void serve(SocketChannel tool) {
        try (tool) {
            var in = new DataInputStream(Channels.newInputStream(tool));
            while (true) {
                int lid = in.readUnsignedShort();
                byte[] mad = in.readNBytes(Field.MAD_BYTES);
                requests.add(mad.clone());
                SimDevice device = fabric.devices().stream()
                        .filter(each -> each.lid() == lid)
                        .findFirst()
                        .orElseThrow();
                Field.STATUS.set(mad, response(device, mad));
                Field.METHOD.set(mad, Query.METHOD_GET);
                Field.IS_RESPONSE.set(mad, 1);
                tool.write(ByteBuffer.wrap(mad));
            }
        } catch (IOException _) {
            // The tool has ended.
        }
    }

    /** Refusing the transports that read with Set makes the tools use ours for every register. */
    private synchronized int response(SimDevice device, byte[] mad) {
        int attribute = Field.ATTRIBUTE.getInt(mad);
        if (Field.CLASS.get(mad) != ManagementClass.VENDOR.id) {
            return Reply.Refused.UNSUPPORTED;
        } else if (attribute == CONFIG_SPACE) {
            return configSpace(device, ByteBuffer.wrap(mad));
        } else if (attribute == Attribute.GENERAL_INFO.id) {
            return RegisterAgent.response(device, mad);
        }
        return attribute == Attribute.ACCESS_REGISTER.id ? register(device, mad) : Reply.Refused.UNSUPPORTED;
    }

    /** A Quantum-2 or a ConnectX-7, whose mailbox is ready. */
    private static int configSpace(SimDevice device, ByteBuffer mad) {
        boolean isSwitch = device.kind == NodeKind.SWITCH;
        int address = (mad.getInt(20) >>> 24) << 16 | (mad.getInt(20) & 0xFFFF);
        Map<Integer, Integer> words = Map.of(
                CHIP_ID, isSwitch ? 0x257 : 0x218, isSwitch ? 0x100000 : 0, 0x01000000 | MAILBOX, MAILBOX, 1 << 29);
        mad.putInt(32, words.getOrDefault(address, 0));
        return 0;
    }

    /** mstlink also needs to hear that the port has a width, a module and a 7 nm chip. What else it asks for reads as zeros. */
    private int register(SimDevice device, byte[] mad) {
        ByteBuffer register = ByteBuffer.wrap(mad).slice(RegisterField.OFFSET, Field.MAD_BYTES - RegisterField.OFFSET);
        if (ByteBuffer.wrap(mad).getShort(32) != 0) {
            Arrays.fill(mad, RegisterField.OFFSET, Field.MAD_BYTES, (byte) 0);
            return 0;
        }
        switch (Field.MODIFIER.getInt(mad)) {
            case 0x5004 -> register.putShort(0x28, (short) 4);
            case 0x5012 -> register.put(3, (byte) 1);
            case 0x5027 -> register.put(0, (byte) 4);
            default -> {
                if (Register.askedIn(mad).isPresent()) {
                    int status = RegisterAgent.response(device, mad);
                    afterResponse.accept(mad);
                    return status;
                }
            }
        }
        return 0;
    }
}
