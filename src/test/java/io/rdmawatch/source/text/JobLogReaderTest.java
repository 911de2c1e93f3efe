package io.rdmawatch.source.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.LoggedError;
import io.rdmawatch.model.history.Span;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobLogReaderTest {
    private static final Instant NOW = Instant.parse("2026-03-01T00:00:00Z");
    private static final String RETRIES =
            "gpu7:12:99 [3] transport/net_ib.cc:2453 NCCL WARN NET/IB: Got completion from peer 10.0.0.3<41211> with status=12 opcode=0 len=0 vendor err 129 (Recv) hca mlx5_1";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NET/IB : Got completion with error 12, opcode 0, len 0, vendor err 129                                   | NO_RESPONSE     | ''     | ''
            NET/IB : Got completion from peer 10.0.0.3<4> with error 12, opcode 0, len 0, vendor err 129 (Recv)      | NO_RESPONSE     | ''     | 10.0.0.3
            NET/IB: Got completion from peer gpu9<4> with status=12 opcode=0 len=0 vendor err 129 (Recv) hca mlx5_2  | NO_RESPONSE     | mlx5_2 | gpu9
            NET/IB: Got completion from peer ::ffff:10.0.0.3<4> with status=IBV_WC_RETRY_EXC_ERR(12) hca mlx5_2      | NO_RESPONSE     | mlx5_2 | 10.0.0.3
            NET/IB: Got completion from peer 10.0.0.3<4> with status=5 opcode=0 len=0 vendor err 249                 | CONSEQUENCE     | ''     | 10.0.0.3
            NET/IB: Got completion from peer 10.0.0.3<4> with status=4 opcode=0 len=0 vendor err 81                  | NOT_THE_NETWORK | ''     | 10.0.0.3
            NET/IB : mlx5_4:1 Got async event : port error                                                           | PORT_FAILED     | mlx5_4 | ''
            Call to ibv_modify_qp failed with 110 Connection timed out, on dev mlx5_3:1, curr state INIT             | NO_RESPONSE     | mlx5_3 | ''
            NET/OFI Request 0x1 completed with error. RC: 103. Error: 4127 (Unresponsive receiver. Peer host id: i-0fedcba9876543210) | NO_RESPONSE | '' | i-0fedcba9876543210
            """)
    void eachFormOfAnErrorGivesItsKindAdapterAndPeer(String text, LoggedError.Kind kind, String adapter, String peer)
            throws IOException {
        assertThat(read("gpu7:12:99 [3] net.cc:1 NCCL WARN " + text).errors())
                .singleElement()
                .extracting(LoggedError::kind, LoggedError::host, LoggedError::adapter, LoggedError::peer)
                .containsExactly(kind, "gpu7", adapter, peer);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " 17: ",
                "[1,17]<stdout>:",
                "[default3]:",
                "gpu7: ",
                "[pod/train-0/main] ",
                "\u001b[36m(Worker pid=12, ip=10.0.0.7)\u001b[0m ",
                "epoch 1: 40%\r"
            })
    void aLaunchersPrefixChangesNothing(String prefix) throws IOException {
        assertThat(read(prefix + RETRIES + "\r\n")).isEqualTo(read(RETRIES));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[2026-02-28 10:00:00] ",
                "[2026-02-28\u00a010:00:00] ",
                "2026-02-28T11:00:00.5+01:00 ",
                "W0228 10:00:00.123 "
            })
    void theErrorsTimeIsReadInEachSpelling(String stamp) throws IOException {
        assertThat(read(stamp + RETRIES).notAfter()).contains(Instant.parse("2026-02-28T10:00:00Z"));
    }

    @Test
    void anErrorWithoutATimeLiesBetweenItsNeighbours() throws IOException {
        JobLog log = read("2026-02-28 10:00:00 step 9\n" + RETRIES + "\n2026-02-28 10:05:00 cancelled\n");

        assertThat(log.notBefore()).contains(Instant.parse("2026-02-28T10:00:00Z"));
        assertThat(log.notAfter()).contains(Instant.parse("2026-02-28T10:05:00Z"));
    }

    @Test
    void aFileWithNoKnownLineIsToldWhatIsLookedFor() {
        assertThatThrownBy(() -> read("loss 0.3\n"))
                .isInstanceOf(OperatorException.class)
                .hasMessageContainingAll("no line that rdmawatch knows", "Got completion from peer", "NCCL_DEBUG");
    }

    private static JobLog read(String text) throws IOException {
        return JobLogReader.read(
                new StringReader(text), "the log", new Span(Instant.EPOCH, Instant.MAX), ZoneOffset.UTC, NOW);
    }
}
