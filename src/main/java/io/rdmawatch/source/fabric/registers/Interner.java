package io.rdmawatch.source.fabric.registers;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one copy of the immutable values that repeat on every port, such as a model's alarm limits. It lasts for one round. */
final class Interner {
    private final Map<Object, Object> kept = new HashMap<>();

    @SuppressWarnings("unchecked") // Equal values are of one type.
    <T> T shared(T value) {
        return (T) kept.computeIfAbsent(value, same -> same);
    }

    <T> @Nullable T sharedOrNull(@Nullable T value) {
        return value == null ? null : shared(value);
    }
}
