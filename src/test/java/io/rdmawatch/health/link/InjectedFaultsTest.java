package io.rdmawatch.health.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.sim.fabric.SimTopology;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How often the rules put the injected faults first, on fabrics that are busy, old and rebooting. All of it is simulation. */
class InjectedFaultsTest {
    private static final int RUNS = 200;
    private static final int HOSTS = 1000;

    @Test
    void injectedFaultsComeAheadOfEveryOtherLinkAndNoHealthyLinkIsToBeReplaced() throws IOException {
        List<Outcome> outcomes = IntStream.range(0, RUNS)
                .parallel()
                .mapToObj(seed -> new Scene(seed, false).play())
                .toList();
        int injected = outcomes.stream().mapToInt(Outcome::injected).sum();
        int ahead = outcomes.stream().mapToInt(Outcome::listedAhead).sum();

        assertThat(Files.readString(Path.of("docs/links.md"))).contains("All " + injected + " faults");
        assertThat(ahead).isEqualTo(injected);
        assertThat(outcomes).flatMap(Outcome::wronglyCondemned).isEmpty();
    }

    /** MADs would take most of the time of all the runs, so only these have them. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
    void aSweepByMadsGivesTheSameFindings(int seed) {
        assertThat(new Scene(seed, true).play()).isEqualTo(new Scene(seed, false).play());
    }

    private record Outcome(int injected, int listedAhead, List<String> wronglyCondemned, Set<String> findings) {}

    private static final class Scene {
        private final Random random;
        private final JudgedFabric watch;
        private final Deque<SimPort> untouched;
        private final Set<PortId> faulty = new HashSet<>();

        private final boolean byMads;

        Scene(int seed, boolean byMads) {
            this.byMads = byMads;
            random = new Random(seed);
            watch = new JudgedFabric(new SimRig(HOSTS, 1, seed));
            List<SimPort> links = watch.rig.fabric.devices().stream()
                    .skip(1)
                    .flatMap(device -> device.ports.stream())
                    .filter(port ->
                            port.isLinked() && port.id().compareTo(port.farEnd().id()) < 0)
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(links, random);
            untouched = new ArrayDeque<>(links);
        }

        Outcome play() {
            ageAndLoad();
            after(Duration.ofSeconds(15));
            int injected = 1 + random.nextInt(5);
            for (int i = 0; i < injected; i++) {
                inject(
                        random.nextBoolean()
                                ? untouched.remove()
                                : untouched.remove().farEnd());
            }
            untouched.stream()
                    .filter(port -> port.device.kind == NodeKind.ADAPTER)
                    .limit(random.nextInt(12))
                    .forEach(port -> watch.reboot(port.device));
            untouched.reversed().stream()
                    .limit(5)
                    .forEach(port -> port.add(Counters.SYMBOL_ERRORS, 1 + random.nextInt(2)));
            LinkReport report = after(Duration.ofSeconds(10 + random.nextInt(50)));

            int ahead = (int) report.links().stream()
                    .takeWhile(link ->
                            link.isBad() && faulty.contains(link.a().end().id()))
                    .count();
            List<String> condemned = report.links().stream()
                    .filter(link -> !faulty.contains(link.a().end().id()))
                    .filter(link -> link.findings().stream()
                            .anyMatch(finding -> finding.drains()
                                    || finding.action().toLowerCase(Locale.ROOT).contains("replace")))
                    .map(Link::title)
                    .toList();
            return new Outcome(injected, ahead, condemned, Set.copyOf(JudgedFabric.summary(report)));
        }

        private LinkReport after(Duration wait) {
            if (byMads) {
                return watch.after(wait);
            }
            watch.rig.time.advance(wait);
            return watch.judge(Observation.of(SimTopology.withCounters(watch.rig.fabric, watch.rig.scope)));
        }

        /** Old totals, congestion, and the steady corrections of a healthy link, also on the links that will fail. */
        private void ageAndLoad() {
            for (SimPort link : untouched) {
                SimPort port = random.nextBoolean() ? link : link.farEnd();
                port.raise(Counters.FEC_CORRECTED_BLOCKS, Math.pow(10, random.nextDouble(0, 5.5)));
                if (random.nextInt(5) == 0) {
                    port.add(Counters.LINK_ERRORS.get(random.nextInt(Counters.LINK_ERRORS.size())), (long)
                            Math.pow(10, random.nextDouble(7)));
                }
                if (random.nextInt(8) == 0) {
                    port.raise(Counters.TRANSMIT_WAIT, Math.pow(10, random.nextDouble(7, 10.3)));
                    port.raise(Counters.TRANSMIT_DISCARDS, random.nextInt(40));
                }
            }
        }

        private void inject(SimPort port) {
            faulty.addAll(List.of(port.id(), port.farEnd().id()));
            switch (random.nextInt(8)) {
                case 0, 1 -> damage(port, Math.pow(10, random.nextDouble(0, 4)));
                case 2 -> watch.flap(port, 3 + random.nextInt(20));
                case 3 -> watch.rig.fabric.unplug(port);
                case 4 -> port.trainTo(new LinkRate(1 + random.nextInt(2), LinkSpeed.NDR));
                case 5 -> port.trainTo(new LinkRate(4, random.nextBoolean() ? LinkSpeed.HDR : LinkSpeed.SDR));
                case 6 -> port.holdInInitialize();
                default -> port.raise(Counters.FEC_CORRECTED_BLOCKS, random.nextDouble(6e6, 5e7));
            }
        }

        /** The damaged packets go on through up to three more switches, and some ports count them twice over. */
        private void damage(SimPort port, double perSecond) {
            port.raise(Counters.SYMBOL_ERRORS, perSecond);
            port.raise(Counters.RECEIVE_ERRORS, perSecond / 2);
            for (int path = 0; path < 4; path++) {
                SimDevice at = port.device;
                for (int hop = 0; hop < 3 && at.kind == NodeKind.SWITCH; hop++) {
                    SimPort exit = at.ports.get(random.nextInt(at.ports.size()));
                    if (exit.isLinked() && !faulty.contains(exit.id())) {
                        long packets = 1 + (long) perSecond;
                        exit.farEnd().add(Counters.REMOTE_PHYSICAL_ERRORS, packets);
                        exit.farEnd().add(Counters.RECEIVE_ERRORS, random.nextBoolean() ? packets : 0);
                        at = exit.farEnd().device;
                    }
                }
            }
        }
    }
}
