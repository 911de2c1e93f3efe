package io.rdmawatch.platform.libc;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;

/** Binds C functions. The constants of its callers are Linux's, and the same on x86-64 and arm64. */
final class Libc {
    private static final Linker LINKER = Linker.nativeLinker();
    private static final MemoryLayout CALL_STATE = Linker.Option.captureStateLayout();
    private static final long ERRNO = CALL_STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    private static final MethodHandle CLOSE =
            bind("close", FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));

    private Libc() {}

    static MethodHandle bind(String name, FunctionDescriptor signature) {
        return LINKER.downcallHandle(
                LINKER.defaultLookup().findOrThrow(name), signature, Linker.Option.captureCallState("errno"));
    }

    /** The function's result, or minus {@code errno} if it failed. */
    static long call(MethodHandle function, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(CALL_STATE);
            var all = new ArrayList<Object>(List.of(state));
            all.addAll(List.of(arguments));
            long result = ((Number) requireNonNull(function.invokeWithArguments(all))).longValue();
            return result < 0 ? -state.get(ValueLayout.JAVA_INT, ERRNO) : result;
        } catch (Throwable e) {
            throw new IllegalStateException("a call of the C library is declared wrongly", e);
        }
    }

    static void close(int descriptor) {
        call(CLOSE, descriptor);
    }

    /** Words a negative result of {@link #call}. */
    static String describe(long failure) {
        MethodHandle strerror = LINKER.downcallHandle(
                LINKER.defaultLookup().findOrThrow("strerror"),
                FunctionDescriptor.of(ValueLayout.ADDRESS, ValueLayout.JAVA_INT));
        try {
            return ((MemorySegment) strerror.invokeExact((int) -failure))
                    .reinterpret(Integer.MAX_VALUE)
                    .getString(0);
        } catch (Throwable e) {
            throw new IllegalStateException("strerror is declared wrongly", e);
        }
    }
}
