package io.rdmawatch.source.mad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** One bit in a Get can clear a port's counters. These hold both the code that builds requests and the guard to a list of their own. */
class RegisterRequestTest {
    private static final Route ROUTE = new Route.ByLid(7);
    private static final int TRANSACTION_ID = 12;

    /** The second word that each register may have: PDDR's pages. */
    private static final Set<Integer> PAGES = Set.of(0, 3, 0x2000_0003, 6);

    /** Every request that can be built, with the transaction id 0. */
    private static final Set<ByteBuffer> BUILT = everyRequest();

    @Test
    void everyRequestThatCanBeBuiltIsAGetOfZerosButForItsIndexes() {
        assertThat(BUILT).hasSize(1 + 2 * 254 + 8 * 2 * 254 + 15 + 6).allSatisfy(mad -> {
            int register = mad.getInt(20);
            int indexBits = switch (register) {
                case 0x5002, 0x500A -> 0x00FF_0000;
                case 0x5031, 0x503E -> 0x00FF_4000;
                case 0x5008 -> 0x00FF_4037;
                case 0x9003 -> 0x0F00_0000;
                default -> 0;
            };
            ByteBuffer expected = ByteBuffer.allocate(Field.MAD_BYTES)
                    .putInt(0, 0x010A_0101)
                    .putInt(16, register == 0 ? 0x0017_0000 : 0x0051_0000)
                    .putInt(20, register)
                    .putInt(36, mad.getInt(36) & indexBits)
                    .putInt(40, register == 0x5031 && PAGES.contains(mad.getInt(40)) ? mad.getInt(40) : 0);
            assertThat(mad).isEqualTo(expected);
            assertThat(mad.get(37)).as("port 255 is all ports").isNotEqualTo((byte) 255);
            assertThat((int) mad.get(39)).as("group 0x3F is all groups").isIn(0, 0x12, 0x16, 0x23);
            assertThat(passes(bytesOf(mad))).isTrue();
        });
    }

    @Test
    void noOtherIndexCanBeAskedFor() {
        for (Register register : Register.values()) {
            for (int index : List.of(-1, register.index.min - 1, register.index.max + 1, 255, 256 + 1, 1 << 16)) {
                assertThatIllegalArgumentException().isThrownBy(() -> new Payload.RegisterRead(register, index, false));
            }
        }
    }

    @Test
    void whicheverOneBitIsChangedTheGuardPassesOnlyAnotherRequestOfTheList() {
        for (Register register : Register.values()) {
            for (int index : List.of(register.index.min, register.index.max)) {
                byte[] request = encode(Query.of(ROUTE, new Payload.RegisterRead(register, index, false)));
                for (int bit = 0; bit < 8 * Field.MAD_BYTES; bit++) {
                    assertPassesOnlyIfListed(flipped(request, bit));
                }
            }
        }
    }

    @Test
    void norDoesItPassSeveralChangedBitsOrAnotherRegistersIndexes() {
        var random = new SplittableRandom(20);
        List<ByteBuffer> requests = List.copyOf(BUILT);
        for (int trial = 0; trial < 100_000; trial++) {
            byte[] mad = bytesOf(requests.get(random.nextInt(requests.size())));
            if (random.nextBoolean()) {
                ByteBuffer.wrap(mad).putInt(20, Register.values()[random.nextInt(Register.values().length)].id);
            }
            for (int flips = random.nextInt(4); flips > 0; flips--) {
                mad = flipped(mad, random.nextInt(8 * 16, 8 * 44));
            }
            assertPassesOnlyIfListed(mad);
        }
    }

    @Test
    void aQueryThatPairsOneRegistersIdWithAnothersPayloadIsStopped() {
        var pageAsClearBits = new Query(
                ROUTE,
                Attribute.ACCESS_REGISTER,
                Register.BIT_ERRORS.id,
                new Payload.RegisterRead(Register.MODULE, 1, false));

        assertThat(passes(encode(pageAsClearBits))).isFalse();
    }

    /** A MAD that has left the vendor class is no longer about a register. */
    private static void assertPassesOnlyIfListed(byte[] mad) {
        ByteBuffer anyTransaction = ByteBuffer.wrap(mad.clone()).putInt(TRANSACTION_ID, 0);
        assertThat(passes(mad))
                .as(() -> HexFormat.of().formatHex(mad))
                .isEqualTo(mad[1] != 0x0A || BUILT.contains(anyTransaction));
    }

    private static boolean passes(byte[] mad) {
        try {
            VendorClassGuard.check(mad);
            return true;
        } catch (IllegalStateException _) {
            return false;
        }
    }

    private static Set<ByteBuffer> everyRequest() {
        var all = new LinkedHashSet<ByteBuffer>();
        all.add(ByteBuffer.wrap(encode(new Query(ROUTE, Attribute.GENERAL_INFO, 0))));
        for (Register register : Register.values()) {
            for (int index = register.index.min; index <= register.index.max; index++) {
                for (boolean byIbPort : List.of(false, register.index == Register.Index.PORT)) {
                    all.add(ByteBuffer.wrap(
                            encode(Query.of(ROUTE, new Payload.RegisterRead(register, index, byIbPort)))));
                }
            }
        }
        return all;
    }

    /** Into a buffer that is still full of a reply's bits, and with an M_Key, which has no place in this class. */
    private static byte[] encode(Query query) {
        byte[] mad = new byte[Field.MAD_BYTES];
        Arrays.fill(mad, (byte) 0xFF);
        query.encode(mad, 0, -1);
        return mad;
    }

    private static byte[] flipped(byte[] mad, int bit) {
        byte[] changed = mad.clone();
        changed[bit / 8] ^= (byte) (1 << bit % 8);
        return changed;
    }

    private static byte[] bytesOf(ByteBuffer request) {
        byte[] mad = new byte[Field.MAD_BYTES];
        request.get(0, mad);
        return mad;
    }
}
