package io.rdmawatch.cli.options;

import io.rdmawatch.app.MisuseException;
import io.rdmawatch.model.links.Hostlist;
import java.util.List;

/** Refuses a flag's value that is not a hostlist. */
public final class Hostlists {
    private Hostlists() {}

    public static List<String> parse(String flag, String text) {
        return MisuseException.parsing(flag + " is ", () -> Hostlist.parse(text));
    }
}
