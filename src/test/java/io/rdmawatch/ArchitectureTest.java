package io.rdmawatch;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Data flows one way: sources, snapshots, judgement, outputs. */
class ArchitectureTest {
    private static final String ROOT = "io.rdmawatch.";

    /** Each package, and the others that it may use. A package within another keeps to both rows. */
    private static final String ARROWS = """
            model:
            platform:
            source.mad: model platform
            source.process: model platform
            source.slurm: model platform source.process
            source.fabric: model platform source.mad source.process
            source.netdev: model platform source.process
            source.host: model platform source.netdev
            source.aws: model platform
            source.kubernetes: model platform
            source.plan: model platform
            source.remote: model platform
            source.text: model platform
            sim: model source.mad source.netdev
            health: model
            report: model
            store: model platform
            action: model platform source.slurm source.kubernetes store
            agent: model platform health store
            output.prometheus: model platform
            output.terminal: model platform
            output.json: model platform output.prometheus
            output.cloudwatch: model platform output.prometheus output.json
            output.topology: model output.terminal
            output.web: model platform output.json
            server: model platform agent output
            flows: model platform output.terminal output.json
            app: model platform source sim health report store action agent output server
            cli: model platform source sim health report store action agent output server flows app
            cli.config: model platform source.mad server app
            cli.options: model platform source sim health store output server app cli.config""";

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.rdmawatch");

    static Stream<String> arrows() {
        return ARROWS.lines();
    }

    @ParameterizedTest
    @MethodSource("arrows")
    void aPackageUsesOnlyThoseInItsRow(String row) {
        String[] allowed =
                Stream.of(row.split(":? |:")).map(name -> ROOT + name + "..").toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage(allowed[0])
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".").and(not(resideInAnyPackage(allowed))))
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({"health, health.node", "health, health.link", "health.node, health.link", "health.link, health.node"})
    void theSharedRulesKnowNeitherSideAndTheSidesNotEachOther(String from, String to) {
        noClasses()
                .that()
                .resideInAPackage(ROOT + from)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT + to)
                .check(CLASSES);
    }

    @Test
    void everyClassHasAPlaceInTheTable() {
        assertThat(CLASSES)
                .isNotEmpty()
                .allMatch(type -> arrows().anyMatch(
                                row -> type.getName().startsWith(ROOT + row.substring(0, row.indexOf(':')) + ".")));
    }
}
