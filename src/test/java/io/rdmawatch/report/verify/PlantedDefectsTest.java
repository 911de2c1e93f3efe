package io.rdmawatch.report.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.sim.fabric.Miswiring;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Over 200 shapes of fabric, a sound one has no finding, and each planted defect is named once. */
class PlantedDefectsTest {
    private static final int SEEDS = 200;

    /** Changes a site, and gives what the finding must name. */
    record Defect(String name, FindingKind kind, Predicate<RandomSite> fits, Function<RandomSite, List<String>> plant) {
        Defect(String name, FindingKind kind, Function<RandomSite, List<String>> plant) {
            this(name, kind, _ -> true, plant);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    @TempDir
    static Path folder;

    /** By seed. A plan is that of the sound site, and so serves every defect. */
    private static final Map<Long, Plan> PLANS = new HashMap<>();

    @AfterAll
    static void dropThePlans() {
        PLANS.clear();
    }

    @Test
    void theSeedsCoverEveryShape() {
        assertThat(IntStream.range(0, SEEDS)
                        .mapToObj(RandomSite::new)
                        .map(site -> List.of(site.isRailOptimised(), site.levels, site.filling))
                        .distinct())
                .hasSize(2 * 2 * RandomSite.Filling.values().length);
    }

    @Test
    void aSoundFabricHasNoFindingByItsPeersOrAgainstItsOwnPlan() throws IOException {
        var wrong = new ArrayList<String>();
        for (int seed = 0; seed < SEEDS; seed++) {
            var site = new RandomSite(seed);
            CablingReport planned = Verified.against(planOf(site), site.fabric);
            CablingReport voted = Verified.byPeers(site.fabric);
            if (!planned.faults().isEmpty() || !voted.faults().isEmpty()) {
                wrong.add("seed %d (%s): %s %s"
                        .formatted(seed, site, Verified.headlines(voted), Verified.headlines(planned)));
            }
            assertThat(voted.size().levels()).as("seed %d (%s)", seed, site).isEqualTo(site.levels);
            assertThat(planned.planned().orElseThrow().asPlanned())
                    .isEqualTo(planned.size().cables());
        }
        assertThat(wrong).isEmpty();
    }

    @ParameterizedTest
    @MethodSource
    void withoutAPlan(Defect defect) throws IOException {
        assertNamedOnce(defect, site -> () -> Verified.byPeers(site.fabric));
    }

    static List<Defect> withoutAPlan() {
        return List.of(
                new Defect(
                        "two rails of a host are crossed",
                        FindingKind.WRONG_RAIL,
                        RandomSite::isRailOptimised,
                        site -> {
                            List<SimPort> adapters = two(site, site.anyHost());
                            Miswiring.swap(site.fabric, adapters.getFirst(), adapters.getLast());
                            return namesOf(adapters);
                        }),
                new Defect(
                        "an adapter is on its neighbour's leaf",
                        FindingKind.WRONG_RAIL,
                        RandomSite::isRailOptimised,
                        site -> {
                            List<SimPort> adapters = two(site, site.anyHost());
                            site.move(
                                    adapters.getFirst().farEnd(),
                                    adapters.getLast().farEnd().device);
                            return List.of(adapters.getFirst().device.name);
                        }),
                new Defect(
                        "two hosts have changed groups on one rail",
                        FindingKind.WRONG_GROUP,
                        RandomSite::isRailOptimised,
                        site -> {
                            int rail = site.random.nextInt(site.rails);
                            List<SimPort> adapters = two(site, site.groups).stream()
                                    .map(group -> site.pick(group).get(rail))
                                    .toList();
                            Miswiring.swap(site.fabric, adapters.getFirst(), adapters.getLast());
                            return namesOf(adapters);
                        }),
                new Defect("a host lacks a rail", FindingKind.MISSING_RAIL, site -> site.rails > 1, site -> {
                    SimPort adapter = site.pick(site.anyHost());
                    site.fabric.unplug(adapter);
                    return List.of(adapter.device.name);
                }),
                new Defect("a rail's leaf is off", FindingKind.MISSING_LEAF, RandomSite::isRailOptimised, site -> {
                    SimPort adapter = site.pick(site.anyHost());
                    site.switchOff(adapter.farEnd().device);
                    return List.of(adapter.device.name);
                }),
                new Defect(
                        "a leaf lacks an uplink",
                        FindingKind.FEWER_UPLINKS,
                        site -> unplug(site, site.uplinkOf(site.anyLeaf(), site.spines))),
                new Defect("a spine lacks an uplink", FindingKind.FEWER_UPLINKS, site -> site.levels == 3, site -> {
                    SimDevice spine = site.uplinkOf(site.anyLeaf(), site.spines).farEnd().device;
                    site.fabric.unplug(site.uplinkOf(spine, site.cores));
                    // Three pods are too few to tell which core it lacks.
                    return List.of(spine.name);
                }),
                new Defect("an uplink goes to the wrong spine", FindingKind.UNEVEN_UPLINKS, site -> {
                    SimDevice leaf = site.anyLeaf();
                    SimPort upper = site.uplinkOf(leaf, site.spines).farEnd();
                    List<SimDevice> others = site.spines.stream()
                            .filter(spine -> !spine.equals(upper.device))
                            .toList();
                    site.move(upper, site.uplinkOf(leaf, others).farEnd().device);
                    return List.of(leaf.name, upper.device.name);
                }),
                new Defect(
                        "two leaves are joined",
                        FindingKind.SAME_LEVEL_LINK,
                        site -> join(site, two(site, site.leaves))),
                new Defect(
                        "two spines are joined",
                        FindingKind.SAME_LEVEL_LINK,
                        site -> join(site, two(site, site.spines))),
                // A core with storage leaves on it may have no majority of spines left.
                new Defect(
                        "a leaf is joined to a core",
                        FindingKind.SKIPPED_LEVEL,
                        site -> site.levels == 3 && !site.storageOnTheCore,
                        site -> join(site, List.of(site.anyLeaf(), site.pick(site.cores)))),
                new Defect(
                        "a host's link is narrow",
                        FindingKind.NARROW,
                        site -> train(site.pick(site.anyHost()), "2xNDR")),
                new Defect(
                        "an uplink is slow",
                        FindingKind.SLOW,
                        site -> train(site.uplinkOf(site.anyLeaf(), site.spines), "4xHDR")),
                new Defect("a host has another's name", FindingKind.DUPLICATE_NAME, site -> {
                    List<List<SimPort>> hosts =
                            two(site, site.groups.stream().flatMap(List::stream).toList());
                    IntStream.range(0, site.rails)
                            .forEach(rail -> hosts.getLast().get(rail).device.name =
                                    hosts.getFirst().get(rail).device.name);
                    return List.of(RandomSite.hostOf(hosts.getFirst().getFirst()));
                }),
                new Defect("an adapter has no name", FindingKind.UNNAMED, PlantedDefectsTest::takeName));
    }

    @ParameterizedTest
    @MethodSource
    void withAPlan(Defect defect) throws IOException {
        assertNamedOnce(defect, site -> {
            Plan plan = planOf(site);
            return () -> Verified.against(plan, site.fabric);
        });
    }

    static List<Defect> withAPlan() {
        return List.of(
                new Defect("two to five cables have exchanged ends", FindingKind.SWAPPED, site -> {
                    var adapters = new ArrayList<>(site.groups.stream()
                            .flatMap(List::stream)
                            .map(site::pick)
                            .toList());
                    Collections.shuffle(adapters, site.random);
                    List<SimPort> ring = adapters.subList(0, site.random.nextInt(2, 6));
                    ring.stream().skip(1).forEach(adapter -> Miswiring.swap(site.fabric, ring.getFirst(), adapter));
                    return namesOf(ring);
                }),
                new Defect("an uplink is in another port", FindingKind.WRONG_PORT, site -> {
                    SimPort uplink = site.uplinkOf(site.anyLeaf(), site.spines);
                    site.move(uplink, uplink.device);
                    return List.of(uplink.device.name + " port " + uplink.number);
                }),
                new Defect("an adapter is on another leaf", FindingKind.WRONG_NEIGHBOR, site -> {
                    SimPort adapter = site.pick(site.anyHost());
                    SimDevice other = site.pick(site.leaves.stream()
                            .filter(leaf -> !leaf.equals(adapter.farEnd().device))
                            .toList());
                    site.move(adapter.farEnd(), other);
                    return List.of(adapter.device.name, other.name);
                }),
                new Defect(
                        "an uplink is missing",
                        FindingKind.MISSING,
                        site -> unplug(site, site.uplinkOf(site.anyLeaf(), site.spines))),
                new Defect("a host is off", FindingKind.MISSING, site -> {
                    List<SimPort> adapters = site.anyHost();
                    adapters.forEach(site.fabric::unplug);
                    return namesOf(adapters);
                }),
                new Defect("a leaf is off", FindingKind.MISSING, site -> {
                    SimDevice leaf = site.anyLeaf();
                    site.switchOff(leaf);
                    return List.of(leaf.name + " is not on the fabric");
                }),
                new Defect(
                        "a cable was added",
                        FindingKind.EXTRA,
                        site -> join(site, List.of(site.anyLeaf(), site.pick(site.spines)))),
                new Defect("an adapter has no name", FindingKind.NOT_CHECKED, PlantedDefectsTest::takeName));
    }

    private interface Check {
        /** Sees the sound site, and gives what verifies it later. */
        Supplier<CablingReport> prepare(RandomSite site) throws IOException;
    }

    private static void assertNamedOnce(Defect defect, Check check) throws IOException {
        var wrong = new ArrayList<String>();
        int planted = 0;
        for (int seed = 0; planted < SEEDS; seed++) {
            var site = new RandomSite(seed);
            if (defect.fits.test(site)) {
                planted++;
                Supplier<CablingReport> verify = check.prepare(site);
                List<String> names = defect.plant.apply(site);
                CablingReport report = verify.get();
                if (report.faults().size() != 1 || !isAbout(report.faults().getFirst(), defect.kind, names)) {
                    wrong.add("%nseed %d (%s): %s for %s".formatted(seed, site, Verified.headlines(report), names));
                }
            }
        }
        assertThat(wrong).as("%s, wrong on %d seeds", defect, wrong.size()).isEmpty();
    }

    private static Plan planOf(RandomSite sound) throws IOException {
        if (!PLANS.containsKey(sound.seed)) {
            PLANS.put(sound.seed, Verified.planOf(sound.fabric, folder.resolve("plan.csv")));
        }
        return PLANS.get(sound.seed);
    }

    private static boolean isAbout(Fault fault, FindingKind kind, List<String> names) {
        return fault.finding().kind().equals(kind)
                && !fault.finding().drains()
                && names.stream().allMatch(Verified.words(fault)::contains);
    }

    private static <T> List<T> two(RandomSite site, List<T> choices) {
        return site.random
                .ints(0, choices.size())
                .distinct()
                .limit(2)
                .mapToObj(choices::get)
                .toList();
    }

    private static List<String> namesOf(List<SimPort> ports) {
        return ports.stream().map(port -> port.device.name).toList();
    }

    private static List<String> unplug(RandomSite site, SimPort port) {
        List<String> names = namesOf(List.of(port, port.farEnd()));
        site.fabric.unplug(port);
        return names;
    }

    private static List<String> join(RandomSite site, List<SimDevice> switches) {
        site.join(switches.getFirst(), switches.getLast());
        return List.of(switches.getFirst().name, switches.getLast().name);
    }

    private static List<String> train(SimPort port, String rate) {
        port.trainTo(LinkRate.parse(rate).orElseThrow());
        return namesOf(List.of(port, port.farEnd()));
    }

    private static List<String> takeName(RandomSite site) {
        SimPort adapter = site.pick(site.anyHost());
        adapter.device.name = "MT4129 ConnectX7 Mellanox Technologies";
        return List.of(Guid.text(adapter.device.guid));
    }
}
