package io.rdmawatch.sim.fabric;

import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Route;
import io.rdmawatch.source.mad.Transport;
import io.rdmawatch.source.mad.VendorClassGuard;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;

/** The wire to a simulated fabric. Like the kernel, it gives a request back once its timeout has passed with no response. */
public final class SimTransport implements Transport {
    private final SimFabric fabric;
    private final SimTime time;
    private final long latencyNanos;
    private final double loss;
    private final SplittableRandom random;
    private final PerformanceAgent performance = new PerformanceAgent();
    private final Queue<Delivery> deliveries = new PriorityQueue<>();
    private final Deque<byte[]> spareBuffers = new ArrayDeque<>();
    private long sent;

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared by value.
    private record Delivery(long due, long order, Arrival arrival, byte[] mad) implements Comparable<Delivery> {
        @Override
        public int compareTo(Delivery other) {
            return due != other.due ? Long.compare(due, other.due) : Long.compare(order, other.order);
        }
    }

    /** {@code latency} is a round trip, and {@code loss} the share of them that is lost. */
    public SimTransport(SimFabric fabric, Duration latency, double loss, long seed) {
        this.fabric = fabric;
        this.time = fabric.time();
        this.latencyNanos = latency.toNanos();
        this.loss = loss;
        this.random = new SplittableRandom(seed);
    }

    @Override
    public void send(Query query, int transactionId, Duration timeout) {
        byte[] mad = spareBuffers.isEmpty() ? new byte[Field.MAD_BYTES] : spareBuffers.pop();
        query.encode(mad, transactionId, 0);
        VendorClassGuard.check(mad);
        boolean responded = random.nextDouble() >= loss && latencyNanos < timeout.toNanos() && response(query, mad);
        long due = time.nanos() + (responded ? latencyNanos : timeout.toNanos());
        deliveries.add(new Delivery(due, sent++, responded ? Arrival.REPLY : Arrival.NO_RESPONSE, mad));
    }

    private boolean response(Query query, byte[] mad) {
        SimPort entry = fabric.follow(query.route());
        boolean subnet = query.managementClass().isSubnet();
        if (entry == null
                || entry.device.unresponsiveTo == SimDevice.Unresponsive.ALL
                || (!subnet && entry.device.unresponsiveTo == SimDevice.Unresponsive.PERFORMANCE)
                || (query.managementClass() == ManagementClass.VENDOR
                        && entry.device.firmware().support == SimFirmware.Support.UNRESPONSIVE)) {
            return false;
        }
        Field.STATUS.set(
                mad,
                switch (query.managementClass()) {
                    case SUBNET -> SubnetAgent.response(fabric, entry, query.attribute(), mad);
                    case PERFORMANCE -> performance.response(entry.device, query.attribute(), mad);
                    case VENDOR -> RegisterAgent.response(entry.device, mad);
                });
        Field.IS_RESPONSE.set(mad, 1);
        Field.DIRECTION.set(mad, query.route() instanceof Route.Directed ? 1 : 0);
        return true;
    }

    @Override
    public Arrival receive(byte[] mad, long waitNanos) {
        Delivery next = deliveries.peek();
        long wait = next == null ? waitNanos : next.due() - time.nanos();
        if (wait > 0) {
            time.sleep(Math.min(wait, waitNanos));
        }
        if (next == null || wait > waitNanos) {
            return Arrival.NOTHING;
        }
        deliveries.remove();
        System.arraycopy(next.mad(), 0, mad, 0, Field.MAD_BYTES);
        spareBuffers.push(next.mad());
        return next.arrival();
    }

    @Override
    public List<Integer> planes() {
        List<SimPort> ports = fabric.local().ports;
        return ports.size() == 1
                ? List.of()
                : ports.stream().map(port -> port.number).toList();
    }

    @Override
    public long nanoTime() {
        return time.nanos();
    }

    @Override
    public void close() {
        deliveries.clear();
    }
}
