package io.rdmawatch.server;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * One deflate block (RFC 1951) of any length. Its Huffman codes are chosen beforehand for Prometheus text, so each literal and copy is
 * written as it comes. Any byte can be written; a digit takes four bits, and a rare byte twelve.
 */
final class DeflateBlock {
    static final int MIN_COPY = 3;
    static final int MAX_COPY = 258;
    static final int MAX_DISTANCE = 32 * 1024;

    private static final int END_OF_BLOCK = 256;
    private static final int FIRST_LENGTH_SYMBOL = 257;
    private static final int SYMBOLS = 286;
    private static final int DISTANCE_SYMBOLS = 30;

    /** A code is its bits in the order of writing, above a byte that counts them. */
    private static final int[] CODES = canonicalCodes(symbolWidths());

    private static final int[] DISTANCE_CODES = canonicalCodes(distanceWidths());
    private static final int[] LENGTH_CODES = lengthCodes();

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[64 * 1024];
    private int used;
    private long bits;
    private int bitCount;

    DeflateBlock() {
        putHeader();
    }

    /** Most of the output is digits, so this loop keeps its state in local variables. */
    void literals(byte[] text, int from, int to) {
        reserve(2 * (to - from));
        byte[] output = bytes;
        int at = used;
        long all = bits;
        int count = bitCount;
        for (int i = from; i < to; i++) {
            int code = CODES[text[i] & 0xFF];
            all |= (long) (code >>> 8) << count;
            count += code & 0xFF;
            LONGS.set(output, at, all);
            at += count >>> 3;
            all >>>= count & ~7;
            count &= 7;
        }
        used = at;
        bits = all;
        bitCount = count;
    }

    /** Repeats text from so far back (RFC 1951, 3.2.5). */
    void copy(int length, int distance) {
        putCode(LENGTH_CODES[length]);
        int offset = distance - 1;
        int extraBits = 30 - Integer.numberOfLeadingZeros(offset | 2);
        int code = DISTANCE_CODES[2 * extraBits + (offset >>> extraBits)];
        putCode(withExtraBits(code, offset, extraBits));
    }

    void end() {
        putCode(CODES[END_OF_BLOCK]);
        put(0, -bitCount & 7);
    }

    int size() {
        return used;
    }

    /** Takes the whole bytes out. */
    byte[] take() {
        byte[] taken = Arrays.copyOf(bytes, used);
        used = 0;
        return taken;
    }

    /** RFC 1951, 3.2.7. Each width is written as it is, in four bits, so the three symbols for runs get no code. */
    private void putHeader() {
        int lastBlockWithItsOwnCodes = 0b101;
        put(lastBlockWithItsOwnCodes, 3);
        put(SYMBOLS - FIRST_LENGTH_SYMBOL, 5);
        put(DISTANCE_SYMBOLS - 1, 5);
        put(19 - 4, 4);
        for (int symbol = 0; symbol < 19; symbol++) {
            put(symbol < 3 ? 0 : 4, 3);
        }
        for (int[] codes : new int[][] {CODES, DISTANCE_CODES}) {
            for (int code : codes) {
                put(reversed(code & 0xFF, 4), 4);
            }
        }
    }

    private void putCode(int code) {
        put(code >>> 8, code & 0xFF);
    }

    private void put(int value, int width) {
        long all = bits | (long) value << bitCount;
        int count = bitCount + width;
        reserve(0);
        LONGS.set(bytes, used, all);
        used += count >>> 3;
        bits = all >>> (count & ~7);
        bitCount = count & 7;
    }

    private void reserve(int more) {
        if (used + more + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length + more);
        }
    }

    /** The widths must fill the code space exactly, or an inflater rejects the block. */
    private static int[] symbolWidths() {
        int[] widths = new int[SYMBOLS];
        Arrays.fill(widths, 12);
        Arrays.fill(widths, '0', '9' + 1, 4);
        Arrays.fill(widths, FIRST_LENGTH_SYMBOL, SYMBOLS, 7);
        "abcdef\"} \n.".chars().forEach(common -> widths[common] = 8);
        "ghijklmnopqrstuvwxyz_{=,-:/#".chars().forEach(usual -> widths[usual] = 9);
        return widths;
    }

    /** The two symbols for 65 to 128 bytes, the length of most lines, are the shortest. */
    private static int[] distanceWidths() {
        int[] widths = new int[DISTANCE_SYMBOLS];
        Arrays.fill(widths, 5);
        Arrays.fill(widths, 12, 14, 4);
        return widths;
    }

    /** RFC 1951, 3.2.2. */
    private static int[] canonicalCodes(int[] widths) {
        int[] codes = new int[widths.length];
        for (int width = 1, next = 0; width <= 15; width++, next *= 2) {
            for (int symbol = 0; symbol < widths.length; symbol++) {
                if (widths[symbol] == width) {
                    codes[symbol] = reversed(next++, width) << 8 | width;
                }
            }
        }
        return codes;
    }

    private static int[] lengthCodes() {
        int[] codes = new int[MAX_COPY + 1];
        for (int length = MIN_COPY; length < MAX_COPY; length++) {
            int offset = length - MIN_COPY;
            int extraBits = 29 - Integer.numberOfLeadingZeros(offset | 4);
            int code = CODES[FIRST_LENGTH_SYMBOL + 4 * extraBits + (offset >>> extraBits)];
            codes[length] = withExtraBits(code, offset, extraBits);
        }
        codes[MAX_COPY] = CODES[SYMBOLS - 1];
        return codes;
    }

    private static int withExtraBits(int code, int value, int count) {
        return (code | (value & ((1 << count) - 1)) << (8 + (code & 0xFF))) + count;
    }

    private static int reversed(int value, int width) {
        return Integer.reverse(value) >>> (Integer.SIZE - width);
    }
}
