package io.rdmawatch.server;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** gzip at zlib's level 1: text shrinks several times even so, and a higher level would outlast making it. */
final class FastGzip extends GZIPOutputStream {
    private static final int BUFFER_BYTES = 32 * 1024;

    private FastGzip(OutputStream out) throws IOException {
        super(out, BUFFER_BYTES);
        def.setLevel(Deflater.BEST_SPEED);
    }

    /** Leaves the stream open. A body that fails gets no trailer. */
    static void compress(Exchange.Body body, OutputStream out) throws IOException {
        // The deflater hands over its output in small pieces.
        var gathered = new BufferedOutputStream(out, BUFFER_BYTES);
        var gzip = new FastGzip(gathered);
        try {
            body.writeTo(gzip);
            gzip.finish();
            gathered.flush();
        } finally {
            gzip.def.end();
        }
    }
}
