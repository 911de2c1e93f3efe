package io.rdmawatch.source.mad.umad;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Route;
import io.rdmawatch.source.mad.Transport;
import io.rdmawatch.source.mad.VendorClassGuard;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * MADs through {@code /dev/infiniband/umadN}. Each has the kernel's {@code ib_user_mad} in front:
 *
 * <pre>
 *   0 agent   4 status   20 queue pair   24 Q_Key   28 LID   30 service level   56 P_Key index   64 MAD
 * </pre>
 */
public final class UmadTransport implements Transport {
    private static final Logger LOG = LoggerFactory.getLogger(UmadTransport.class);

    private static final int STATUS = 4;
    private static final int QUEUE_PAIR = 20;
    private static final int Q_KEY = 24;
    private static final int LID = 28;
    private static final int SERVICE_LEVEL = 30;
    private static final int P_KEY_INDEX = 56;
    private static final int HEADER_BYTES = 64;
    private static final int MAD_HEADER_BYTES = 24;
    private static final int WELL_KNOWN_Q_KEY = 0x80010000;

    private final Umad umad;
    private final PortPair ports;
    private final long managementKey;
    private final List<Integer> descriptors = new ArrayList<>();

    /** By the class in the header. */
    private final Map<Integer, Endpoint> endpoints = new HashMap<>();

    /** The same for SMPs on each further plane: the kernel sends one only from the port that it leaves by. */
    private final Map<Integer, Map<Integer, Endpoint>> planes = new HashMap<>();

    private final MemorySegment memory =
            Arena.ofAuto().allocate(HEADER_BYTES + Field.MAD_BYTES + Integer.BYTES, Long.BYTES);
    private final MemorySegment length = memory.asSlice(HEADER_BYTES + Field.MAD_BYTES);

    /** The same memory. A buffer is much quicker than a segment until the JIT has warmed up, and is big-endian. */
    private final ByteBuffer buffer = memory.asByteBuffer();

    private final ByteBuffer hostOrder = memory.asByteBuffer().order(ByteOrder.nativeOrder());
    private final byte[] outgoing = new byte[Field.MAD_BYTES];

    private record Endpoint(int descriptor, int agent) {}

    UmadTransport(Umad umad, PortChoice choice, long managementKey) {
        this.umad = umad;
        this.managementKey = managementKey;
        ports = PortPair.choose(umad.ports(), choice);
        try {
            int subnetDescriptor = open(ports.subnet());
            int serviceDescriptor = ports.isOnePort() ? subnetDescriptor : open(ports.performance());
            if (umad.headerBytes() != HEADER_BYTES) {
                throw new OperatorException(
                        "this kernel's umad interface is too old for the native backend",
                        "use --fabric.backend commands");
            }
            endpoints.putAll(registerForSmps(subnetDescriptor));
            int performance = ManagementClass.PERFORMANCE.id;
            endpoints.put(performance, register(serviceDescriptor, performance));
            for (LocalPort plane : ports.planes()) {
                if (plane.number() != ports.subnet().number()) {
                    planes.put(plane.number(), registerForSmps(open(plane)));
                }
            }
        } catch (OperatorException e) {
            close();
            throw e;
        }
    }

    public static boolean isLibraryInstalled() {
        return Libibumad.load(Libibumad.LIBRARY).isPresent();
    }

    /** Opens the chosen port, or throws {@link OperatorException} with the fix. */
    public static Transport open(PortChoice choice, long managementKey) {
        return open(Libibumad.LIBRARY, choice, managementKey);
    }

    static Transport open(String library, PortChoice choice, long managementKey) {
        Umad umad = Libibumad.load(library)
                .orElseThrow(() -> new OperatorException(
                        "sweeping the fabric needs " + library,
                        "install the package libibumad3 (Debian, Ubuntu) or libibumad (RHEL, SUSE)"));
        var transport = new UmadTransport(umad, choice, managementKey);
        LOG.debug("sweeping the fabric from {}", transport.ports.performance());
        return transport;
    }

    private int open(LocalPort port) {
        int descriptor = umad.open(port);
        if (descriptor >= 0) {
            descriptors.add(descriptor);
            return descriptor;
        }
        throw new OperatorException("cannot open the umad device of " + port + ": "
                + switch (-descriptor) {
                    case Errno.EACCES, Errno.EPERM ->
                        "permission denied; give this user read and write access to /dev/infiniband/umad*, or run as root";
                    case Errno.ENOENT -> "it is not in /dev/infiniband; in a container, pass it with --device";
                    case Errno.EOPNOTSUPP, Errno.EINVAL -> "the kernel offers none; run 'modprobe ib_umad'";
                    default -> "error " + -descriptor + "; check the adapter with ibstat and the kernel log";
                });
    }

    private Map<Integer, Endpoint> registerForSmps(int descriptor) {
        return Map.of(
                ManagementClass.DIRECTED,
                register(descriptor, ManagementClass.DIRECTED),
                ManagementClass.SUBNET.id,
                register(descriptor, ManagementClass.SUBNET.id));
    }

    @Override
    public List<Integer> planes() {
        return ports.planes().stream().map(LocalPort::number).toList();
    }

    private Endpoint endpointOf(Query query) {
        if (query.managementClass() == ManagementClass.VENDOR) {
            // Only when first needed, so that a sweep never depends on it.
            int service = requireNonNull(endpoints.get(ManagementClass.PERFORMANCE.id))
                    .descriptor();
            return endpoints.computeIfAbsent(query.classId(), id -> register(service, id));
        }
        int plane = switch (query.route()) {
            case Route.Directed directed ->
                directed.exits().isEmpty() ? 0 : directed.exits().getFirst();
            case Route.ByLid byLid -> query.managementClass().isSubnet() ? byLid.plane() : 0;
        };
        return requireNonNull(planes.getOrDefault(plane, endpoints).get(query.classId()));
    }

    private Endpoint register(int descriptor, int managementClass) {
        int agent = umad.register(descriptor, managementClass);
        if (agent < 0) {
            throw new OperatorException(
                    ports.subnet() + " takes no MADs of class " + managementClass,
                    "name a physical InfiniBand port with --fabric.device");
        }
        return new Endpoint(descriptor, agent);
    }

    @Override
    public void send(Query query, int transactionId, Duration timeout) {
        Arrays.fill(outgoing, (byte) 0);
        buffer.put(0, outgoing, 0, HEADER_BYTES);
        address(query);
        Endpoint endpoint = endpointOf(query);
        query.encode(outgoing, transactionId, managementKey);
        VendorClassGuard.check(outgoing);
        buffer.put(HEADER_BYTES, outgoing);
        // A timeout of 0 would tell the kernel to drop the reply.
        int result = umad.send(
                endpoint.descriptor(), endpoint.agent(), memory, Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE));
        if (result < 0) {
            throw lost();
        }
    }

    private void address(Query query) {
        if (!(query.route() instanceof Route.ByLid route)) {
            buffer.putShort(LID, (short) Query.PERMISSIVE_LID);
            return;
        }
        buffer.putShort(LID, (short) route.lid());
        if (query.managementClass().isSubnet()) {
            return;
        }
        buffer.putInt(QUEUE_PAIR, route.queuePair())
                .putInt(Q_KEY, WELL_KNOWN_Q_KEY)
                .put(SERVICE_LEVEL, (byte) route.serviceLevel());
        hostOrder.putShort(P_KEY_INDEX, (short) ports.performance().defaultKeyIndex());
    }

    @Override
    public Arrival receive(byte[] mad, long waitNanos) {
        if (!take()) {
            if (waitNanos < 1_000_000) {
                LockSupport.parkNanos(waitNanos);
            } else {
                umad.await(descriptors, (int) (waitNanos / 1_000_000));
            }
            if (waitNanos == 0 || !take()) {
                return Arrival.NOTHING;
            }
        }
        int size = hostOrder.getInt(HEADER_BYTES + Field.MAD_BYTES);
        if (size < MAD_HEADER_BYTES) {
            return Arrival.NOTHING;
        }
        buffer.get(HEADER_BYTES, mad);
        return hostOrder.getInt(STATUS) == 0 && size >= Field.MAD_BYTES ? Arrival.REPLY : Arrival.NO_RESPONSE;
    }

    private boolean take() {
        for (int i = 0; i < descriptors.size(); i++) {
            if (take(descriptors.get(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean take(int descriptor) {
        hostOrder.putInt(HEADER_BYTES + Field.MAD_BYTES, Field.MAD_BYTES);
        int result = umad.receive(descriptor, memory, length);
        if (result < 0 && result != -Errno.EAGAIN && result != -Errno.EINTR) {
            throw lost();
        }
        return result >= 0;
    }

    private OperatorException lost() {
        return new OperatorException(
                "the local port " + ports.performance() + " stopped taking MADs",
                "check the adapter with ibstat and the kernel log");
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void close() {
        descriptors.forEach(umad::close);
        descriptors.clear();
    }
}
