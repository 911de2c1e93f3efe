package io.rdmawatch.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.sim.fabric.DemoFaults;
import io.rdmawatch.sim.host.SimulatedHost;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.HostSource;
import io.rdmawatch.testing.Oversized;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.SimRig;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

class SnapshotFileTest {
    /** Never rewrite this file: every later release must open it. */
    private static final Path VERSION_1 = Path.of("src/test/resources/snapshots/version-1.json");

    @TempDir
    Path folder;

    @Test
    void aHostComesBackWhole() throws IOException {
        Path file = folder.resolve("host.json");
        try (var simulated = new SimulatedHost(1, InstantSource.system());
                var source = new HostSource(
                        new HostSettings(
                                simulated.sysfs(),
                                HostSettings.procfsBeside(simulated.sysfs()),
                                name -> !name.equals("mlx5_1"),
                                Duration.ofSeconds(30)),
                        InstantSource.system())) {
            var saved = new SavedSnapshot(
                    true, Optional.of(simulated.driving(source).read()), Optional.empty());
            Files.write(file, bytes(saved));

            assertThat(saved.host().orElseThrow().devices()).hasSizeGreaterThan(1);
            assertThat(SnapshotFile.read(file)).isEqualTo(saved);
        }
    }

    @Test
    void aFabricComesBackWhole() throws IOException {
        var rig = new SimRig(40);
        rig.scope = SweepScope.of(CounterGroup.values());
        DemoFaults.inject(rig.fabric, 1);
        rig.idle(30);
        var saved = new SavedSnapshot(false, Optional.empty(), Optional.of(rig.sweep()));

        SavedSnapshot read = SnapshotFile.read(Files.write(folder.resolve("fabric.json"), bytes(saved)));

        // The vendor only decides which registers a live device is asked for, so no snapshot has it.
        assertThat(read)
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*details\\.vendorId")
                .isEqualTo(saved);
    }

    @Test
    void versionOneAlwaysOpensAndLosesNothing() throws IOException {
        SavedSnapshot saved = SnapshotFile.read(VERSION_1);

        HostPort port = saved.host().orElseThrow().devices().getFirst().ports().getFirst();
        assertThat(port.counters().value("port_xmit_data")).hasValue(-2);
        FabricSnapshot fabric = saved.fabric().orElseThrow();
        assertThat(fabric.counters().isSaturated(0, Counters.SYMBOL_ERRORS)).isTrue();
        assertThat(fabric.counters().has(0, Counters.LINK_DOWNED)).isFalse();
        assertThat(JsonMapper.shared().readTree(bytes(saved)))
                .isEqualTo(JsonMapper.shared().readTree(VERSION_1));
    }

    @Test
    void gzipUtf16SortedFieldsAndAPasteReadTheSame() throws IOException {
        String text = Files.readString(VERSION_1);
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        byte[] sorted = JsonMapper.shared()
                .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsBytes(JsonMapper.shared().readValue(text, Map.class));

        for (byte[] form : List.of(
                packed.toByteArray(),
                text.getBytes(StandardCharsets.UTF_16),
                ("\uFEFF" + text).getBytes(UTF_8),
                ("Before the swap:\n```json\n" + text + "```\nThanks\n").getBytes(UTF_8),
                ("$ cat before.json\n" + text).getBytes(UTF_8),
                ("x".repeat(3999) + "\n" + text.strip() + "x".repeat(1_000_000)).getBytes(UTF_8),
                sorted)) {
            assertThat(SnapshotFile.read(Files.write(folder.resolve("form"), form)))
                    .usingRecursiveComparison()
                    .isEqualTo(SnapshotFile.read(VERSION_1));
        }
    }

    @Test
    void aNewerFileIsRefusedBeforeItsBodyIsRead() throws IOException {
        assertRefused("{\"format\":\"rdmawatch-snapshot\",\"version\":2,\"fabric\":7}", "version 2");
    }

    @Test
    void aDamagedOrForeignFileIsRefusedByName() throws IOException {
        String text = Files.readString(VERSION_1);
        for (int length = 1; length < text.strip().length(); length += 97) {
            assertRefused(text.substring(0, length), "is damaged");
        }
        assertRefused(text + text, "goes on after its end");
        assertRefused("Before:\n```\n" + text + "```\nAfter:\n```\n" + text + "```\n", "goes on after its end");
        assertRefused("$ cat a\n" + text + "words\n".repeat(9000) + text, "goes on after its end");
        assertRefused("$ cat a\n" + text.strip() + "x".repeat(1_000_001), "goes on after its end");
        assertRefused("# both\n" + text + text, "goes on after its end");
        assertRefused(text.replace("65535", "-1"), "'SymbolErrorCounter'");
        assertRefused(text.replace("\"link_up\"", "[]"), "'physical_state'");
        assertRefused(text.replace("0x0000000000000002", "two"), "a GUID is not 0x and 16 hex digits");
        assertRefused(Oversized.nesting(16), "nested 16 deep");
        assertRefused("{\"links\":[]}", "is not a snapshot");
        assertRefused("x".repeat(4096) + "\n" + text, "is not a snapshot");
        assertRefused("hello", "is not a snapshot");
        assertRefused("", "is not a snapshot");
    }

    @Test
    void theCommandSavesTheHostAndTheFabricWithItsFecCounters() {
        Path file = folder.resolve("now.json.gz");

        Run run = Run.rdmawatch(
                "snapshot", "--simulate", "--no-simulate.faults", "--fabric", "--output", file.toString());

        assertThat(run.exitCode()).isZero();
        SavedSnapshot saved = SnapshotFile.read(file);
        assertThat(saved.simulated()).isTrue();
        assertThat(saved.host()).isPresent();
        assertThat(saved.fabric().orElseThrow().counters().has(0, Counters.FEC_CORRECTED_BLOCKS))
                .isTrue();
    }

    @Test
    void aFabricThatCannotBeReadLeavesTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("old.json"), "old");

        Run run = Run.rdmawatch(
                "snapshot",
                "--path.sysfs=" + folder,
                "--fabric",
                "--ibnetdiscover.path=/bin/false",
                "--output=" + file);

        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).contains("nothing was saved");
        assertThat(file).hasContent("old");
    }

    @Test
    void aSnapshotPastTheLimitOfSizeIsRefused() {
        assertThatThrownBy(() -> SnapshotFile.read(
                        new BufferedReader(new InputStreamReader(Oversized.json(512), ISO_8859_1)), "huge"))
                .hasMessageStartingWith("huge is past the limits of a snapshot, 512 MiB");
    }

    private void assertRefused(String content, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.json"), content);
        assertThatThrownBy(() -> SnapshotFile.read(file))
                .isInstanceOf(OperatorException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(cause);
    }

    private static byte[] bytes(SavedSnapshot snapshot) throws IOException {
        var out = new ByteArrayOutputStream();
        SnapshotFile.write(snapshot, out);
        return out.toByteArray();
    }
}
