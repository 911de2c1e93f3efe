package io.rdmawatch.server;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * gzip (RFC 1952) for a fabric's metrics, which zlib takes longer to compress than a sweep takes to read. Another thread deflates one
 * piece of the text while the next is written. Only the caller's thread writes to the socket.
 */
final class FabricGzip extends OutputStream {
    private static final byte[] HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

    /** Enough to repay waking a thread, and little enough to keep for each scraper that stalls. */
    private static final int PIECE_BYTES = 256 * 1024;

    private static final int SEND_BYTES = 32 * 1024;

    private final OutputStream out;
    private final DeflateBlock block = new DeflateBlock();
    private final LineDeflater deflater = new LineDeflater(block);
    private final CRC32 crc = new CRC32();
    private int size;
    private byte[] piece = new byte[PIECE_BYTES];
    private byte[] spare = new byte[PIECE_BYTES];
    private int used;

    /** Until it is joined, it alone uses the block, the deflater and the spare piece. */
    private @Nullable ForkJoinTask<?> deflating;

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
        awaitDeflater();
        byte[] deflated = block.size() < SEND_BYTES ? null : block.take();
        byte[] full = piece;
        deflating = ForkJoinPool.commonPool().submit(() -> deflater.deflate(full, PIECE_BYTES));
        piece = spare;
        spare = full;
        used = 0;
        if (deflated != null) {
            out.write(deflated);
        }
    }

    private void awaitDeflater() {
        if (deflating != null) {
            deflating.join();
        }
    }

    private void finish() throws IOException {
        awaitDeflater();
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
