package io.rdmawatch.source.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.testing.Oversized;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanFilesTest {
    private static final String HEADINGS = "A-Node,A-Port,Z-Node,Z-Port";
    private static final List<String> HEADING_CELLS = List.of(HEADINGS.split(",", -1));
    private static final String PLAIN = "gpu01 mlx5_0 - leaf01 port 1/2/1";
    private static final String PLACED = "gpu01 mlx5_0 (rack R1, U10) - leaf01 port 1/2/1 (rack R9, U40)";

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource
    void columnsAreFoundByTheirHeadings(String headings, String row, String cable) throws IOException {
        assertThat(cables(read(headings + "\n" + row))).containsExactly(cable);
    }

    static List<Arguments> columnsAreFoundByTheirHeadings() {
        return List.of(
                Arguments.of("z-port,Protocol,Z-NODE,A-Port,A-Node", "1/2/1,IB NDR,leaf01,mlx5_0,gpu01", PLAIN),
                Arguments.of("Rack,U,Name,HCA/Port,Rack,U,Name,Port", "R1,10,gpu01,mlx5_0,R9,40,leaf01,1/2/1", PLACED),
                Arguments.of(
                        "A-Rack,A-U,A-Node Name,A-Type,A-Port,Z-Rack,Z-RU,Z-Node Name,Z-Type,Z-Port",
                        "R1,10,gpu01,Host,mlx5_0,R9,40,leaf01,Switch,1/2/1",
                        PLACED),
                Arguments.of(
                        ",U height,#Fields:StartDevice,StartPort,StartDeviceLocation,EndDevice,EndPort,EndDeviceLocation,U height,,",
                        ",U10,gpu01,mlx5_0,R1,leaf01,1/2/1,R9,U40,,a note",
                        PLACED),
                Arguments.of(
                        "ID,Label,Device A,Termination A,Rack A,Device B,Termination B,Rack B,Status,Type",
                        "7,C-7,gpu01,mlx5_0 (left),R1,leaf01,1/2/1,R9,Connected,AOC",
                        "gpu01 mlx5_0 (rack R1) - leaf01 port 1/2/1 (rack R9) C-7"),
                Arguments.of(
                        "side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,status",
                        "gpu01,dcim.interface,mlx5_0,leaf01,dcim.interface,1/2/1,connected",
                        PLAIN),
                Arguments.of("Host,HCA,Switch,Switch Port", "gpu01,mlx5_0,leaf01,1/2/1", PLAIN));
    }

    @Test
    void otherHeadingsCanBeNamed() throws IOException {
        Path file = Files.writeString(
                folder.resolve("kabel.csv"), "Nach;Zielbuchse;Von;Buchse\nleaf01;1/2/1;gpu01;mlx5_0\n");
        var named = Map.of("a-device", "von", "a-port", "buchse", "b-device", "nach", "b-port", "zielbuchse");

        assertThat(cables(new PlanFiles(List.of(file), named, Plan.Reading.DEFAULT).read()))
                .containsExactly(PLAIN);
        assertThatThrownBy(() -> read(Files.readString(file))).hasMessageContaining("--plan.columns");
    }

    @Test
    void aSheetAsPeopleSaveItGivesTheSameCable() throws IOException {
        String clean = HEADINGS + "\ngpu01,mlx5_0,leaf01,1/2/1\n";

        for (String saved : List.of(
                "\ufeff" + clean.replace("\n", "\r\n"),
                clean.replace(',', ';'),
                clean.replace(',', '\t'),
                clean.replace(",", " ,\u00a0"),
                clean.replaceAll("[^,\n]+", "\"$0\""),
                "sep=,\nHall 2,,,\n\n" + clean + ",,,\n" + HEADINGS)) {
            assertThat(cables(read(saved))).as(saved).containsExactly(PLAIN);
        }
        assertThat(cables(read(clean.getBytes(UTF_16)))).containsExactly(PLAIN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2-Jan", "Jan-33", "02. Jan", "1/2/2001", "01/02/01", "2001-01-02", "02.01.2001", "45659"})
    void aPortThatBecameADateIsRefusedWithItsRow(String date) {
        assertThatThrownBy(() -> read("A title\n" + HEADINGS + "\ngpu01,1,leaf01,1\ngpu02,1,leaf01," + date))
                .isInstanceOf(OperatorException.class)
                .hasMessageContaining("plan row 4: the port '" + date + "' is a date");
    }

    @Test
    void aDamagedRowIsRefusedWithItsNumber() {
        assertThatThrownBy(() -> read(HEADINGS + "\ngpu01,1,leaf01,1\n,2,leaf02,1"))
                .hasMessageContaining("row 3 lacks a device");
        assertThatThrownBy(() -> read(HEADINGS + ",Note\ngpu01,1,leaf01,1,\"19 inch\ngpu02,1,leaf01,2,\n"))
                .hasMessageContaining("row 2 has a quotation mark that is not closed");
        assertThatThrownBy(() -> read(HEADINGS + "\n" + "g".repeat(256) + ",1,leaf01,1"))
                .hasMessageContaining("row 2 has a cell of more than 255");
    }

    @Test
    void whatIsLeftOutIsCounted() throws IOException {
        Plan plan = read(HEADINGS + """
                ,Status,Type,Protocol,Rate
                gpu01,mlx5_0,leaf01,1/2/1,,,NDR,400G
                gpu01,psu1,pdu1,4,,Power
                gpu01,eth0,tor1,4,,,ethernet
                gpu02,mlx5_0,leaf01,2,Planned
                gpu03,mlx5_0,leaf01,3,Decommissioning
                ,,leaf01,4
                gpu04,"mlx5_0,mlx5_1",leaf01,5
                """);

        assertThat(cables(plan)).containsExactly(PLAIN);
        assertThat(String.join("\n", plan.notes()))
                .containsSubsequence(
                        "rate is not written",
                        "row 2",
                        "2 rows",
                        "other than InfiniBand",
                        "row 3",
                        "decommissioning",
                        "row 6",
                        "only one end",
                        "row 7",
                        "several ports",
                        "row 8",
                        "planned",
                        "row 5");
    }

    @Test
    void plannedCablesCountWhileNoneIsInstalled() throws IOException {
        assertThat(cables(read(HEADINGS + ",Status\ngpu01,mlx5_0,leaf01,1/2/1,Planned")))
                .containsExactly(PLAIN);
    }

    @Test
    void everyVisibleSheetOfAWorkbookCounts() throws IOException {
        Plan plan = read(new Workbook()
                .sheet("Legend", "visible", List.of("Hall 2"))
                .sheet(
                        "Hosts",
                        "visible",
                        List.of("A title"),
                        HEADING_CELLS,
                        List.of("gpu01", "mlx5_0", "leaf01", "1/2/1"))
                .sheet("Old", "hidden", HEADING_CELLS, List.of("gpu09", 1, "leaf09", 1))
                .sheet("Spines", "visible", HEADING_CELLS, List.of("leaf01", 33, "spine01", 1.0))
                .bytes());

        assertThat(cables(plan)).containsExactly(PLAIN, "leaf01 port 33 - spine01 port 1");
        assertThat(plan.rows())
                .extracting(Plan.Row::origin)
                .containsExactly("plan sheet 'Hosts' row 3", "plan sheet 'Spines' row 2");
        assertThat(plan.notes()).singleElement().asString().contains("'Legend' and 'Old'");
    }

    @Test
    void aDateInAWorkbookIsRefusedWithItsRow() {
        var workbook = new Workbook()
                .sheet("Links", "visible", HEADING_CELLS, List.of("gpu01", 1, "leaf01", LocalDate.of(2026, 1, 2)));

        assertThatThrownBy(() -> read(workbook.bytes())).hasMessageContaining("row 2: the port '2026-01-02' is a date");
    }

    @Test
    void aFileThatCannotBeReadGetsOneMessage() throws IOException {
        byte[] whole = new Workbook().sheet("Links", "visible", HEADING_CELLS).bytes();

        assertThatThrownBy(() -> read(whole)).hasMessageContaining("lists no InfiniBand cable");
        assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length / 2))).hasMessageContaining("is damaged");
        assertThatThrownBy(() -> read(HexFormat.of().parseHex("d0cf11e0a1b11ae1")))
                .hasMessageContaining("old Excel file");
        assertThatThrownBy(() -> read(Oversized.file(folder.resolve("huge"), 128)))
                .hasMessageContaining("limit of 128 MiB");
    }

    @Test
    void aWorkbookPackedByAnotherMethodIsRefused() throws IOException {
        byte[] bytes = new Workbook().sheet("Links", "visible", HEADING_CELLS).bytes();
        int methodInDirectory = new String(bytes, ISO_8859_1).indexOf("PK\1\2") + 10;
        for (byte zstandardOrXz : new byte[] {93, 95}) {
            bytes[methodInDirectory] = zstandardOrXz;
            assertThatThrownBy(() -> read(bytes)).hasMessageContaining("is damaged");
        }
    }

    @Test
    void aCellFarOutsideTheSheetIsRefusedAndAPictureDoesNoHarm() throws IOException {
        Map<String, String> parts = new Workbook()
                .sheet("Links", "visible", HEADING_CELLS, List.of("gpu01", "mlx5_0", "leaf01", "1/2/1"))
                .parts();
        parts.put("xl/media/logo.png", "\u0089PNG\0\0");
        assertThat(cables(read(Workbook.zipped(parts)))).containsExactly(PLAIN);

        parts.replaceAll((_, xml) -> xml.replace("r='D2'", "r='DDDDDDD2'"));
        assertThatThrownBy(() -> read(Workbook.zipped(parts))).hasMessageContaining("is damaged");
    }

    @Test
    void aTopoFileGivesItsCablesAndTheirRates() throws IOException {
        Plan plan = read("""
                # Hall 2
                MQM9700 leaf01 CFG: main=4x
                   P1 -4x-100G-> HCA_mlx5_0 gpu01 mlx5_0/P1
                   P33 -> MCS8500 core1 L3/P7
                """);

        assertThat(cables(plan)).containsExactly("leaf01 P1 - gpu01 mlx5_0/P1", "leaf01 P33 - core1 L3/P7");
        assertThat(plan.rows()).extracting(Plan.Row::rate).containsExactly(new LinkRate(4, LinkSpeed.NDR), null);
        assertThatThrownBy(() -> read("MQM9700 leaf01\n P1 -> MQM9700 spine01 P1\n P2 -> spine01 P2"))
                .hasMessageContaining("row 3 is neither");
    }

    private Plan read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private Plan read(byte[] bytes) throws IOException {
        return read(Files.write(folder.resolve("plan"), bytes));
    }

    private static Plan read(Path file) {
        return new PlanFiles(List.of(file), Map.of(), Plan.Reading.DEFAULT).read();
    }

    private static List<String> cables(Plan plan) {
        return plan.rows().stream()
                .map(row -> (row.a() + " - " + row.b() + " " + row.label()).strip())
                .toList();
    }
}
