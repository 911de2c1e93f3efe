package io.rdmawatch.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What Grafana's schema asks of a dashboard, and what ours promise. */
class DashboardModelTest {
    private static final String ALL = "io.rdmawatch.monitoring.Dashboard#all";

    @ParameterizedTest
    @MethodSource(ALL)
    void panelsHaveTheirOwnIdsAndPlacesOnTheGrid(Dashboard dashboard) {
        var taken = new ArrayList<Rectangle>();
        for (JsonNode panel : dashboard.panels()) {
            JsonNode at = panel.get("gridPos");
            var place = new Rectangle(
                    at.get("x").asInt(),
                    at.get("y").asInt(),
                    at.get("w").asInt(),
                    at.get("h").asInt());
            assertThat(new Rectangle(0, 0, 24, 1000).contains(place))
                    .as("%s fits", place)
                    .isTrue();
            assertThat(taken).noneMatch(place::intersects);
            taken.add(place);
        }
        assertThat(dashboard.panels())
                .isNotEmpty()
                .extracting(panel -> panel.get("id").asInt())
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void everyPanelIsExplainedAndFollowsTheDataSourceAndTheCluster(Dashboard dashboard) {
        assertThat(dashboard.model().findValues("datasource"))
                .extracting(source -> source.get("uid").asString())
                .containsOnly("${datasource}");
        for (JsonNode panel : dashboard.panels()) {
            assertThat(panel.path("description").asString()).isNotBlank();
            assertThat(Dashboard.queries(panel))
                    .isNotEmpty()
                    .allSatisfy(query -> assertThat(query)
                            .contains("$cluster")
                            .doesNotContainPattern("\\{(?!cluster=~\"\\$cluster\")"));
        }
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void linksLeadToDashboardsThatWeShip(Dashboard dashboard) throws IOException {
        assertThat(dashboard.file()).isEqualTo(dashboard.model().get("uid").asString() + ".json");
        List<String> files = Dashboard.all().stream().map(Dashboard::file).toList();
        Pattern.compile("/d/([\\w-]+)")
                .matcher(dashboard.model().toString())
                .results()
                .forEach(link -> assertThat(files).contains(link.group(1) + ".json"));
    }
}
