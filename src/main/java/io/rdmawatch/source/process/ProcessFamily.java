package io.rdmawatch.source.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A command's process and all that it started, also those whose parent has gone. */
final class ProcessFamily {
    private static final Duration TO_TIDY_UP = Duration.ofMillis(200);
    private static final Duration POLL = Duration.ofMillis(10);
    private static final int KILL_ROUNDS = 3;

    /** Places in {@code /proc/PID/stat} after the command's name. */
    private static final int STATE = 0;

    private static final int SESSION = 3;

    private final ProcessHandle leader;
    private final Set<ProcessHandle> members = new LinkedHashSet<>();

    ProcessFamily(ProcessHandle leader) {
        this.leader = leader;
    }

    /**
     * Asks first, because sudo passes SIGTERM on and cannot pass SIGKILL.
     *
     * @return those that still run, which this user may not signal or which are stuck in the kernel
     */
    synchronized List<ProcessHandle> end() {
        signal(ProcessHandle::destroy);
        for (int round = 0; round < KILL_ROUNDS; round++) {
            if (!signal(ProcessHandle::destroyForcibly)) {
                break;
            }
        }
        return List.copyOf(members);
    }

    static boolean isRunning(ProcessHandle process) {
        // The JDK takes a zombie for alive.
        return process.isAlive() && !statField(process, STATE).orElse("Z").equals("Z");
    }

    /** Whether there was any to signal. */
    private boolean signal(Consumer<ProcessHandle> signal) {
        String session = Long.toString(leader.pid());
        members.add(leader);
        ProcessHandle.allProcesses()
                .filter(process -> statField(process, SESSION).orElse("").equals(session))
                .forEach(members::add);
        leader.descendants().forEach(members::add);
        members.removeIf(member -> !isRunning(member));
        boolean any = !members.isEmpty();
        members.forEach(signal);
        long start = System.nanoTime();
        while (!members.isEmpty() && System.nanoTime() - start < TO_TIDY_UP.toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
            members.removeIf(member -> !isRunning(member));
        }
        return any;
    }

    private static Optional<String> statField(ProcessHandle process, int field) {
        try {
            String stat = new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/stat")), US_ASCII);
            return Stream.of(stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1))
                    .skip(field)
                    .findFirst();
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
