package io.rdmawatch.output.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    private final Table table = new Table(Column.text("NAME"), Column.whole("GUID"), Column.number("ERRORS"));

    @Test
    void textIsAlignedLeftAndNumbersRight() {
        table.add("leaf1", "0x01", "7");
        table.add("東京1", "0x0002", "1,234,567");
        assertThat(table.lines(Screen.PLAIN))
                .containsExactly("NAME   GUID       ERRORS", "leaf1  0x01            7", "東京1  0x0002  1,234,567");
    }

    @Test
    void onlyTextIsShortenedAndItKeepsBothEnds() {
        table.add("gpu-cluster-east-rack12-node0042", "0x0002c90300a1b2c3", "7");
        assertThat(table.lines(new Screen(false, false, 40)).get(1))
                .isEqualTo("gpu-cl…e0042  0x0002c90300a1b2c3       7");
    }

    @Test
    void colourTakesNoWidthAndANameCannotBringItsOwn() {
        table.add(List.of(new Cell("bad", Style.RED), Cell.of("\u001b[2J"), Cell.of("1")));
        assertThat(table.lines(new Screen(true, true, 80)).get(1)).isEqualTo("\u001b[31mbad\u001b[0m    [2J       1");
    }

    @Test
    void proseHangsUnderItsLeadAndKeepsALongWordWhole() {
        assertThat(Prose.wrap("Do: ", "replace the\ncable at /a/very/long/path/name now", 20))
                .containsExactly("Do: replace the", "    cable at", "    /a/very/long/path/name", "    now");
    }
}
