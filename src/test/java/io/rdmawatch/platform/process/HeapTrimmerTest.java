package io.rdmawatch.platform.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class HeapTrimmerTest {
    @Test
    void itCollectsOnlyOnceTheHeapHasGrownByAFifth() {
        var megabytes = new AtomicLong(150);
        var trimmer = new HeapTrimmer(() -> megabytes.get() << 20, () -> megabytes.set(100));
        trimmer.trim();
        assertThat(megabytes).hasValue(100);

        megabytes.set(119);
        trimmer.trim();
        assertThat(megabytes).hasValue(119);

        megabytes.set(121);
        trimmer.trim();
        assertThat(megabytes).hasValue(100);
    }
}
