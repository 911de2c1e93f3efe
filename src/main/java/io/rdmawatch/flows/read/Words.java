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

    /** The number that one to eight decimal digits spell, or -1 if they are not all digits. */
    static long digits(byte[] bytes, int offset, int length) {
        long digits = (at(bytes, offset) ^ (ONES * '0')) << (Long.SIZE - Byte.SIZE * length);
        if (below(digits, 10) != TOPS) {
            return -1;
        }
        long twos = (digits * 10 + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
        long fours = (twos * 100 + (twos >>> 16)) & 0x0000ffff0000ffffL;
        return (fours * 10_000 + (fours >>> 32)) & 0xffffffffL;
    }

    static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) / Byte.SIZE;
    }
}
