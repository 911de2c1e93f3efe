package io.rdmawatch.output.terminal;

import java.io.OutputStream;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes one JSON document, laid out as jq does. It streams, since data binding is slow to start. */
public final class Json {
    /** Escapes keep a name's invisible characters, and the controls above ASCII, from a terminal. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private Json() {}

    /** Ends the document with a line feed, and leaves the stream flushed and open. */
    public static void write(OutputStream out, Consumer<JsonGenerator> document) {
        try (JsonGenerator json = FACTORY.createGenerator(new Indented(), out)) {
            document.accept(json);
            json.writeRaw('\n');
        }
    }

    /** Writes a 64-bit counter, which may be past {@link Long#MAX_VALUE}. */
    public static void writeUnsigned(JsonGenerator json, String name, long value) {
        json.writeName(name).writeNumber(Long.toUnsignedString(value));
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            var indenter = new DefaultIndenter("  ", "\n");
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator("");
            return new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter);
        }
    }
}
