package io.rdmawatch.source.netdev;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.SafeText;

/** Text in a field of bytes. It ends at a NUL, unless it fills the field. */
final class KernelText {
    private KernelText() {}

    static String of(byte[] bytes) {
        int length = 0;
        while (length < bytes.length && bytes[length] != 0) {
            length++;
        }
        return SafeText.of(new String(bytes, 0, length, UTF_8)).strip();
    }
}
