package io.rdmawatch.source.netdev;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.platform.libc.NetCalls;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A driver whose list of names changes while it is read. Each statistic's value is its name's hash. */
class EthtoolStatisticsTest {
    private static final List<String> PFC_ON_3 = List.of("rx_prio3_pause", "a_name_that_fills_all_its_bytes_");

    private final EthtoolStatistics statistics = new EthtoolStatistics();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noValueGetsAnothersNameWhereverTheListChanges(boolean oldKernel) throws IOException {
        List<String> renamed = List.of("rx_prio4_pause", PFC_ON_3.getLast());
        List<String> longer =
                IntStream.range(0, 20_000).mapToObj(i -> "new" + i).toList();
        for (List<String> later : List.of(renamed, longer, List.of("only"))) {
            for (int calls = 1; calls <= 7; calls++) {
                int change = calls;
                statistics.read(new Driver(oldKernel, _ -> PFC_ON_3), "eth0", _ -> true);
                var driver = new Driver(oldKernel, call -> call < change ? PFC_ON_3 : later);

                assertThat(statistics.read(driver, "eth0", _ -> true)).isIn(valuesOf(PFC_ON_3), valuesOf(later));
                statistics.read(driver, "eth0", _ -> true);
                assertThat(statistics.read(driver, "eth0", _ -> true)).isEqualTo(valuesOf(later));
            }
        }
    }

    @Test
    void aListThatStaysCostsThreeCalls() throws IOException {
        var driver = new Driver(false, _ -> PFC_ON_3);
        statistics.read(driver, "eth0", name -> name.startsWith("rx"));
        driver.calls = 0;

        assertThat(statistics.read(driver, "eth0", name -> name.startsWith("rx")))
                .containsOnlyKeys("rx_prio3_pause");
        assertThat(driver.calls).isEqualTo(3);
    }

    @Test
    void aListThatNeverSettlesOrIsTooLongIsRefused() {
        assertThatThrownBy(() -> statistics.read(new Driver(false, call -> List.of("n" + call)), "eth0", _ -> true))
                .hasMessage("its list of statistics keeps changing");
        var endless = new Driver(false, _ -> Collections.nCopies(EthtoolStatistics.MAX_NAMES + 1, "n"));
        assertThatThrownBy(() -> statistics.read(endless, "eth0", _ -> true)).hasMessageContaining("limit of 262,144");
    }

    private static Map<String, Long> valuesOf(List<String> names) {
        return names.stream().collect(Collectors.toMap(name -> name, name -> (long) name.hashCode()));
    }

    /** An old kernel writes all that it has. A new one writes nothing if it was asked for another count. */
    private static final class Driver implements NetCalls {
        private final boolean oldKernel;
        private final IntFunction<List<String>> namesAtCall;
        int calls;

        Driver(boolean oldKernel, IntFunction<List<String>> namesAtCall) {
            this.oldKernel = oldKernel;
            this.namesAtCall = namesAtCall;
        }

        @Override
        public ByteBuffer ethtool(String netdev, int capacity, int... words) {
            List<String> names = namesAtCall.apply(calls++);
            ByteBuffer block = ByteBuffer.allocate(capacity).order(ByteOrder.nativeOrder());
            if (words[0] == Uapi.ETHTOOL_GSSET_INFO) {
                return block.putLong(8, 2).putInt(16, names.size());
            }
            List<String> given = oldKernel || words[words.length - 1] == names.size() ? names : List.of();
            for (int i = 0; i < given.size(); i++) {
                if (words[0] == Uapi.ETHTOOL_GSTRINGS) {
                    block.put(12 + 32 * i, given.get(i).getBytes(US_ASCII));
                } else {
                    block.putLong(8 + 8 * i, given.get(i).hashCode());
                }
            }
            return block.putInt(words[0] == Uapi.ETHTOOL_GSTRINGS ? 8 : 4, given.size());
        }

        @Override
        public ByteBuffer netlink(int protocol, byte[] request) throws IOException {
            throw new IOException("statistics need no netlink");
        }

        @Override
        public void close() {}
    }
}
