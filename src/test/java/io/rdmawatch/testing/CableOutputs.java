package io.rdmawatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.output.terminal.CableDetailText;
import io.rdmawatch.output.terminal.CablesCsv;
import io.rdmawatch.output.terminal.CablesText;
import io.rdmawatch.output.terminal.Screen;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** An inventory in each form that people and programs get it in. */
public final class CableOutputs {
    private CableOutputs() {}

    /** The list, every cable in full, and CSV. */
    public static String text(CablesJson inventory) {
        var bytes = new ByteArrayOutputStream();
        var out = new PrintStream(bytes, true, UTF_8);
        if (!inventory.cables().isEmpty()) {
            new CablesText(out, Screen.PLAIN).print(inventory);
        }
        new CableDetailText(out, Screen.PLAIN).print(inventory.cables());
        CablesCsv.print(inventory.cables(), out);
        return bytes.toString(UTF_8);
    }
}
