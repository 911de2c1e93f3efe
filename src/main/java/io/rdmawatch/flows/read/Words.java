package io.rdmawatch.flows.read;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at text eight bytes at a time. A result marks each byte that matches with that byte's top bit. */
final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long TOPS = ONES << 7;

    /** Multiplying by this gathers the lowest bit of each byte in the top byte. */
    private static final long GATHER = 0x0102040810204080L;

    private Words() {}

    /** The bytes from an offset, the first one lowest, with zeros past the end of the array. */
    static long at(byte[] bytes, int offset) {
        if (offset <= bytes.length - Long.BYTES) {
            return (long) LONGS.get(bytes, offset);
        }
        long word = 0;
        for (int i = bytes.length - 1; i >= offset; i--) {
            word = (word << Byte.SIZE) | (bytes[i] & 0xff);
        }
        return word;
    }

    /** Marks the bytes below an ASCII character. */
    static long below(long word, int character) {
        return ~(((word & ~TOPS) + ONES * (0x80 - character)) | word) & TOPS;
    }

    /** The marks as eight bits. */
    static long bits(long marks) {
        return ((marks >>> 7) * GATHER) >>> 56;
    }

    static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) / Byte.SIZE;
    }
}
