package io.rdmawatch.sim.host;

import io.rdmawatch.sim.host.AdapterFiles.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** An adapter whose files are a function of the seed, the time and its faults. */
final class SimulatedAdapter {
    private static final double PACKET_BYTES = 4096;
    private static final long FLAP_SECONDS = 20;
    private static final long FLAP_UP_SECONDS = 15;

    /** A share of the line rate that swells and ebbs, as a training job's does. */
    private record Load(double mean, double swing, double period, double phase) {
        static Load draw(SplittableRandom random) {
            return new Load(
                    random.nextDouble(0.4, 0.6),
                    random.nextDouble(0.1, 0.3),
                    random.nextDouble(40, 120),
                    random.nextDouble(2 * Math.PI));
        }

        /** The seconds at full rate that so many seconds of this load add up to. */
        double busySeconds(double seconds) {
            double turn = 2 * Math.PI / period;
            return mean * seconds + swing * (Math.cos(phase) - Math.cos(turn * seconds + phase)) / turn;
        }
    }

    final AdapterFiles files;
    final Optional<SimulatedNetdev> netdev;
    private final Load in;
    private final Load out;
    private final Map<HostFault, Instant> faults = new EnumMap<>(HostFault.class);
    private final Map<String, Long> written = new HashMap<>();
    private boolean up = true;

    SimulatedAdapter(AdapterFiles files, SplittableRandom random) {
        this.files = files;
        this.netdev = files.kind() == Kind.EFA ? Optional.empty() : Optional.of(new SimulatedNetdev(files));
        this.in = Load.draw(random);
        this.out = Load.draw(random);
    }

    void inject(HostFault fault, Instant now) {
        faults.putIfAbsent(fault, now);
        netdev.ifPresent(own -> own.inject(fault));
        if (fault == HostFault.NARROW_SLOT) {
            files.set("device/current_link_width", "8");
        } else if (fault == HostFault.DEVICE_GONE) {
            files.unplug();
        } else if (fault == HostFault.NARROW_LINK && up) {
            comeUp();
        }
    }

    /** Brings the files up to a time; traffic has been counted since {@code origin}. */
    void advance(Instant origin, Instant now) {
        double seconds = seconds(origin, faults.getOrDefault(HostFault.PORT_DOWN, now));
        double lineRate = switch (files.kind()) {
            case INFINIBAND -> 50e9;
            case ROCE -> 25e9;
            case EFA -> 12.5e9;
        };
        double received = lineRate * in.busySeconds(seconds);
        double sent = lineRate * out.busySeconds(seconds);
        if (files.kind() == Kind.EFA) {
            advanceEfa(received, sent, age(HostFault.LOSSY_PATH, now));
        } else {
            advanceMlx5(received, sent, now);
        }
    }

    private void advanceEfa(double received, double sent, double lossySeconds) {
        set("rx_bytes", received);
        set("tx_bytes", sent);
        set("rx_pkts", received / PACKET_BYTES);
        set("tx_pkts", sent / PACKET_BYTES);
        set("rdma_read_bytes", 0.9 * received);
        set("rdma_read_wrs", 0.9 * received / (1 << 19));
        set("rdma_read_resp_bytes", 0.9 * sent);
        set("recv_bytes", 0.1 * received);
        set("recv_wrs", 0.1 * received / PACKET_BYTES);
        set("send_bytes", 0.1 * sent);
        set("send_wrs", 0.1 * sent / PACKET_BYTES);
        double resent = Math.floor(1e-6 * sent / PACKET_BYTES + 200 * lossySeconds);
        set("retrans_pkts", resent);
        set("retrans_bytes", resent * PACKET_BYTES);
        set("rx_drops", 20 * lossySeconds);
        set("retrans_timeout_events", 5 * lossySeconds);
    }

    private void advanceMlx5(double received, double sent, Instant now) {
        set("port_rcv_data", received / 4);
        set("port_xmit_data", sent / 4);
        for (String packets : List.of("port_%s_packets", "unicast_%s_packets")) {
            set(packets.formatted("rcv"), received / PACKET_BYTES);
            set(packets.formatted("xmit"), sent / PACKET_BYTES);
        }
        set("rx_write_requests", (received / (1 << 20)) % (1L << 32));
        if (files.kind() == Kind.ROCE) {
            set("np_cnp_sent", 1e-5 * received / PACKET_BYTES);
            set("rp_cnp_handled", 1e-5 * sent / PACKET_BYTES + 1e6 * age(HostFault.CONGESTED, now));
            set("rx_icrc_encapsulated", 1000 * age(HostFault.ICRC_ERRORS, now));
            set("packet_seq_err", 200 * age(HostFault.LOSSY_PATH, now));
            set("local_ack_timeout_err", 5 * age(HostFault.LOSSY_PATH, now));
        } else {
            set("port_xmit_wait", 1e-8 * sent);
            set("symbol_error", Math.min(65_535, 5 * age(HostFault.NOISY_CABLE, now)));
        }
        long linkDowns = advanceLink(now);
        netdev.orElseThrow().advance(up, linkDowns, received, sent, fault -> age(fault, now));
    }

    /** Gives how often it has gone down. */
    private long advanceLink(Instant now) {
        long flapping = (long) age(HostFault.FLAPPING, now);
        boolean pulled = faults.containsKey(HostFault.PORT_DOWN);
        long linkDowns = (flapping + FLAP_SECONDS - FLAP_UP_SECONDS) / FLAP_SECONDS + (pulled ? 1 : 0);
        if (files.kind() == Kind.INFINIBAND) {
            set("link_downed", (double) Math.min(255, linkDowns));
        }
        boolean wasUp = up;
        up = !pulled && flapping % FLAP_SECONDS < FLAP_UP_SECONDS;
        if (up && !wasUp) {
            comeUp();
        } else if (wasUp && !up) {
            files.down();
        }
        return linkDowns;
    }

    private void comeUp() {
        files.up();
        if (faults.containsKey(HostFault.NARROW_LINK)) {
            files.set("ports/1/rate", files.kind() == Kind.INFINIBAND ? "200 Gb/sec (2X NDR)" : "50 Gb/sec (1X HDR)");
        }
    }

    private double age(HostFault fault, Instant now) {
        return seconds(faults.getOrDefault(fault, now), now);
    }

    private static double seconds(Instant from, Instant to) {
        return Math.max(0, Duration.between(from, to).toMillis() / 1000.0);
    }

    private void set(String counter, double value) {
        Long before = written.put(counter, (long) value);
        if (before == null || before != (long) value) {
            files.counter(counter, (long) value);
        }
    }
}
