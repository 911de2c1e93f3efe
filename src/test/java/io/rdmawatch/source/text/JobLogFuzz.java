package io.rdmawatch.source.text;

import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.model.history.Span;
import java.io.StringReader;
import java.time.Instant;
import java.time.ZoneOffset;

/** A job's output, in the forms of NCCL, its EFA plug-in and PyTorch. */
public final class JobLogFuzz {
    private JobLogFuzz() {}

    public static FuzzTarget target() {
        return FuzzTarget.ofText(
                "job-log",
                text -> JobLogReader.read(
                        new StringReader(text),
                        "the log",
                        new Span(Instant.EPOCH, Instant.MAX),
                        ZoneOffset.UTC,
                        Instant.parse("2026-03-01T00:00:00Z")),
                """
                0: gpu1:11:11 [0] NCCL INFO Bootstrap: Using eth0:10.0.0.3<0>
                [2026-02-28 10:00:00] gpu2:12:99 [0] net_ib.cc:2453 NCCL WARN NET/IB: Got completion from peer 10.0.0.3<41211> with status=12 opcode=0 len=0 vendor err 129 (Recv) localGid ::ffff:10.1.0.2 remoteGids::ffff:10.1.0.3 hca mlx5_1
                gpu2:12:98 [0] net_ib.cc:115 NCCL WARN NET/IB : mlx5_1:1 Got async event : port error
                [rank3]:[E228 10:30:00.1 ProcessGroupNCCL.cpp:616] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=1, Timeout(ms)=600000)
                """,
                """
                2026-02-28T10:00:00+01:00 ip-10-0-0-2:5:6 [1] NCCL WARN NET/OFI Request 0x1 completed with error. RC: 103. Error: 4127 (Unresponsive receiver. My EFA addr: fi_addr_efa://[fe80::1]:0:1 My host id: i-0123456789abcdef0 Peer EFA addr: fi_addr_efa://[fe80::2]:0:2 Peer host id: i-0fedcba9876543210)
                """);
    }
}
