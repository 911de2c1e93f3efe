package io.rdmawatch.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedLookTest {
    @Test
    void aCrowdThatAsksDuringOneLookSharesTheNext() throws Exception {
        var looks = new AtomicInteger();
        var release = new CountDownLatch(1);
        var shared = new SharedLook<>(() -> {
            int number = looks.incrementAndGet();
            release.await();
            return number;
        });
        var first = new FutureTask<>(shared::take);
        Thread.ofPlatform().start(first);
        Await.until("the first look has begun", () -> looks.get() == 1);
        List<FutureTask<Integer>> crowd =
                Stream.generate(() -> new FutureTask<>(shared::take)).limit(50).toList();
        List<Thread> threads = crowd.stream().map(Thread.ofPlatform()::start).toList();
        Await.until("all wait", () -> threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
        release.countDown();

        assertThat(first.get()).isEqualTo(1);
        assertThat(crowd).allSatisfy(each -> assertThat(each.get()).isEqualTo(2));
    }
}
