package io.rdmawatch.source.mad.umad;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.Route;
import io.rdmawatch.source.mad.Transport;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What ibsim cannot show: several ports, planes, keys and refusals. */
class UmadTransportTest {
    private static final LocalPort ROCE =
            new LocalPort("rocep1s0", 1, false, PortState.ACTIVE, PhysicalState.LINK_UP, 1, 0, 0);
    private static final LocalPort DOWN =
            new LocalPort("mlx5_0", 1, true, PortState.DOWN, PhysicalState.POLLING, 2, 0, 0);
    private static final LocalPort WAITING =
            new LocalPort("mlx5_1", 1, true, PortState.INITIALIZE, PhysicalState.LINK_UP, 3, 0, 0);
    private static final LocalPort ACTIVE =
            new LocalPort("mlx5_2", 1, true, PortState.ACTIVE, PhysicalState.LINK_UP, 4, 0, 3);
    private static final LocalPort PLANARIZED =
            new LocalPort("mlx5_3", 1, true, PortState.ACTIVE, PhysicalState.LINK_UP, 5, 0x400, 0);
    private static final LocalPort PLANE =
            new LocalPort("smi0", 1, true, PortState.INITIALIZE, PhysicalState.LINK_UP, 5, 0, 0);

    private static final class FakeUmad implements Umad {
        final List<LocalPort> ports;
        final List<Integer> closed = new ArrayList<>();
        int openError;
        int receiveResult = -Errno.EAGAIN;
        int receivedBytes;
        int sentOn;
        ByteBuffer sent;

        FakeUmad(LocalPort... ports) {
            this.ports = List.of(ports);
        }

        @Override
        public List<LocalPort> ports() {
            return ports;
        }

        @Override
        public int open(LocalPort port) {
            return openError != 0 ? -openError : ports.indexOf(port);
        }

        @Override
        public int register(int descriptor, int managementClass) {
            return managementClass;
        }

        @Override
        public int headerBytes() {
            return 64;
        }

        @Override
        public int send(int descriptor, int agent, MemorySegment buffer, int timeoutMillis) {
            sentOn = descriptor;
            sent = ByteBuffer.wrap(buffer.toArray(JAVA_BYTE));
            return 0;
        }

        @Override
        public int receive(int descriptor, MemorySegment buffer, MemorySegment length) {
            length.set(JAVA_INT, 0, receivedBytes);
            return receiveResult;
        }

        @Override
        public void await(List<Integer> descriptors, int timeoutMillis) {}

        @Override
        public void close(int descriptor) {
            closed.add(descriptor);
        }
    }

    @Test
    void anActiveInfiniBandPortIsPreferredAndOneWithoutASubnetManagerWillDo() {
        assertThat(PortPair.choose(List.of(ROCE, DOWN, WAITING, ACTIVE), PortChoice.ANY)
                        .performance())
                .isEqualTo(ACTIVE);
        assertThat(PortPair.choose(List.of(ROCE, DOWN, WAITING), PortChoice.ANY).performance())
                .isEqualTo(WAITING);
        assertThat(PortPair.choose(List.of(WAITING, ACTIVE), PortChoice.parse("mlx5_1:1"))
                        .performance())
                .isEqualTo(WAITING);
    }

    @Test
    void eachHostWithoutAUsablePortIsToldWhy() {
        assertRefused(new FakeUmad(), PortChoice.ANY, "needs an InfiniBand port, and this host has none");
        assertRefused(new FakeUmad(ROCE), PortChoice.ANY, "needs an InfiniBand port, and rocep1s0:1 use RoCE");
        assertRefused(new FakeUmad(DOWN), PortChoice.ANY, "no InfiniBand link is up on mlx5_0:1; check the cable");
        assertRefused(
                new FakeUmad(ACTIVE),
                PortChoice.parse("mlx5_9"),
                "no mlx5_9; set --fabric.device (or CA and Port in ibdiag.conf) to one of mlx5_2:1");
        assertRefused(new FakeUmad(PLANARIZED), PortChoice.ANY, "rdma dev add smi0 type SMI parent mlx5_3");
    }

    @ParameterizedTest
    @CsvSource({"13, read and write access to /dev/infiniband/umad", "2, pass it with --device", "95, modprobe ib_umad"
    })
    void aDeviceThatCannotBeOpenedComesWithItsFix(int errno, String fix) {
        var umad = new FakeUmad(ACTIVE);
        umad.openError = errno;

        assertRefused(umad, PortChoice.ANY, fix);
    }

    @Test
    void aMissingLibraryNamesItsPackage() {
        assertThatThrownBy(() -> UmadTransport.open("libibumad.so.999", PortChoice.ANY, 0))
                .isInstanceOf(OperatorException.class)
                .hasMessageContaining("install the package libibumad3");
    }

    @Test
    void anAdapterWithPlanesUsesOneDeviceForEachKindOfMad() {
        var umad = new FakeUmad(PLANARIZED, PLANE);
        try (var transport = new UmadTransport(umad, PortChoice.ANY, 0)) {
            transport.send(new Query(Route.Directed.LOCAL, Attribute.NODE_INFO, 0), 1, Duration.ofSeconds(1));
            assertThat(umad.sentOn).isEqualTo(1);
            transport.send(new Query(new Route.ByLid(7), Attribute.PORT_COUNTERS, 1), 2, Duration.ofSeconds(1));
            assertThat(umad.sentOn).isZero();
        }
        assertThat(umad.closed).containsExactlyInAnyOrder(0, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 6})
    void everyPlaneIsOpenedAndAnSmpLeavesByItsOwnWhetherOrNotTheyShareAGuid(int guid) {
        var umad = new FakeUmad(
                PLANARIZED,
                new LocalPort("smi0", 1, true, PortState.DOWN, PhysicalState.POLLING, 5, 0, 0),
                new LocalPort("smi0", 2, true, PortState.INITIALIZE, PhysicalState.LINK_UP, guid, 0, 0),
                new LocalPort("smi0", 3, true, PortState.INITIALIZE, PhysicalState.LINK_UP, guid, 0, 0));
        try (var transport = new UmadTransport(umad, PortChoice.parse("mlx5_3"), 0)) {
            assertThat(transport.planes()).containsExactly(1, 2, 3);
            assertThat(Stream.of(
                                    Route.Directed.LOCAL,
                                    Route.Directed.LOCAL.through(3),
                                    new Route.ByLid(7, 1, 0, 3),
                                    new Route.ByLid(7))
                            .map(route -> {
                                transport.send(new Query(route, Attribute.NODE_INFO, 0), 1, Duration.ofSeconds(1));
                                return umad.sentOn;
                            }))
                    .containsExactly(2, 3, 3, 2);
        }
        assertThat(umad.closed).containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void theDefaultPartitionsKeyIsPreferredToTheFirstFullOrLimited() {
        assertThat(Libibumad.defaultKeyIndex(List.of(0x8001, 0x7FFF, 0xFFFF))).isEqualTo(2);
        assertThat(Libibumad.defaultKeyIndex(List.of(0x8001, 0x7FFF))).isEqualTo(1);
        assertThat(Libibumad.defaultKeyIndex(List.of(0x8001, 0x8002))).isZero();
    }

    @Test
    void aRegisterRequestThatIsNotOnTheListNeverReachesTheKernel() {
        var umad = new FakeUmad(ACTIVE);
        var transport = new UmadTransport(umad, PortChoice.ANY, 0);
        var allPorts = new Query(new Route.ByLid(7), Attribute.ACCESS_REGISTER, Register.BIT_ERRORS.id, Payload.NONE);

        assertThatThrownBy(() -> transport.send(allPorts, 1, Duration.ofSeconds(1)))
                .hasMessageContaining("was not sent");
        assertThat(umad.sent).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void onlyGetIsSentAndTheKeyOnlyToSubnetManagement(Attribute attribute) {
        var umad = new FakeUmad(ACTIVE);
        var route = new Route.ByLid(0x1234);
        Query query = attribute == Attribute.ACCESS_REGISTER
                ? Query.of(route, new Payload.RegisterRead(Register.BIT_ERRORS, 1, false))
                : new Query(route, attribute, attribute == Attribute.GENERAL_INFO ? 0 : 1);
        new UmadTransport(umad, PortChoice.ANY, 0xABCD).send(query, 1, Duration.ofSeconds(1));
        boolean subnet = attribute.managementClass == ManagementClass.SUBNET;

        assertThat(umad.sent.get(64 + 3)).isEqualTo((byte) 0x01);
        assertThat(umad.sent.getLong(64 + 24)).isEqualTo(subnet ? 0xABCD : 0);
        assertThat(umad.sent.getShort(28)).isEqualTo((short) 0x1234);
        assertThat(umad.sent.getInt(20)).isEqualTo(subnet ? 0 : 1);
        assertThat(umad.sent.order(ByteOrder.nativeOrder()).getShort(56)).isEqualTo((short) (subnet ? 0 : 3));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 256, REPLY",
        "0, 100, NO_RESPONSE",
        "0, 24, NO_RESPONSE",
        "0, 8, NOTHING",
        "-11, 0, NOTHING",
        "-4, 0, NOTHING"
    })
    void onlyAWholeMadIsAReply(int result, int bytes, Transport.Arrival arrival) {
        var umad = new FakeUmad(ACTIVE);
        umad.receiveResult = result;
        umad.receivedBytes = bytes;

        assertThat(new UmadTransport(umad, PortChoice.ANY, 0).receive(new byte[256], 1))
                .isEqualTo(arrival);
    }

    private static void assertRefused(Umad umad, PortChoice choice, String message) {
        assertThatThrownBy(() -> new UmadTransport(umad, choice, 0))
                .isInstanceOf(OperatorException.class)
                .hasMessageContaining(message);
    }
}
