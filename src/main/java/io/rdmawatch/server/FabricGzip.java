package io.rdmawatch.server;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32;

/**
 * gzip (RFC 1952) for a fabric's metrics, which zlib takes longer to compress than a sweep takes to read. Another thread deflates one
 * piece of the text while the next is written. Only the caller's thread writes to the socket.
 */
final class FabricGzip extends OutputStream {
    private static final byte[] HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

    /** Enough to repay waking a thread, and little enough to keep for each scraper that stalls. */
    private static final int PIECE_BYTES = 192 * 1024;

    /** With more than one piece waiting, neither thread has to wait for the other to wake. */
    private static final int PIECES = 4;

    private static final int SEND_BYTES = 32 * 1024;

    private final OutputStream out;
    private final DeflateBlock block = new DeflateBlock();
    private final LineDeflater deflater = new LineDeflater(block);
    private final CRC32 crc = new CRC32();
    private int size;
    private byte[] piece = new byte[PIECE_BYTES];
    private int used;

    /** Each is deflated after the one before, and meanwhile only that task uses the block and the deflater. */
    private final Deque<CompletableFuture<Deflated>> handedOver = new ArrayDeque<>();

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Deflated(byte[] piece, byte[] toSend) {}

    private FabricGzip(OutputStream out) {
        this.out = out;
    }

    /** Leaves the stream open. A body that fails gets no trailer. */
    static void compress(Exchange.Body body, OutputStream out) throws IOException {
        out.write(HEADER);
        var gzip = new FabricGzip(out);
        body.writeTo(gzip);
        gzip.finish();
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] text, int offset, int length) throws IOException {
        crc.update(text, offset, length);
        size += length;
        for (int done = 0; done < length; ) {
            int taken = Math.min(length - done, PIECE_BYTES - used);
            System.arraycopy(text, offset + done, piece, used, taken);
            done += taken;
            used += taken;
            if (used == PIECE_BYTES) {
                handOver();
            }
        }
    }

    private void handOver() throws IOException {
        byte[] full = piece;
        CompletableFuture<?> before =
                handedOver.isEmpty() ? CompletableFuture.completedFuture(full) : handedOver.getLast();
        handedOver.addLast(before.thenApplyAsync(_ -> {
            deflater.deflate(full, PIECE_BYTES);
            return new Deflated(full, block.size() < SEND_BYTES ? new byte[0] : block.take());
        }));
        piece = handedOver.size() < PIECES ? new byte[PIECE_BYTES] : sendOldest();
        used = 0;
    }

    /** Gives its piece, which is free again. */
    private byte[] sendOldest() throws IOException {
        Deflated oldest = handedOver.removeFirst().join();
        if (oldest.toSend().length > 0) {
            out.write(oldest.toSend());
        }
        return oldest.piece();
    }

    private void finish() throws IOException {
        while (!handedOver.isEmpty()) {
            sendOldest();
        }
        deflater.deflate(piece, used);
        block.end();
        out.write(block.take());
        out.write(ByteBuffer.allocate(2 * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) crc.getValue())
                .putInt(size)
                .array());
    }
}
