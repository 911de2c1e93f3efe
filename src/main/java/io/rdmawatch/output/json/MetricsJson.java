package io.rdmawatch.output.json;

import io.rdmawatch.model.Observation;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.output.prometheus.Family;
import io.rdmawatch.output.prometheus.Labels;
import io.rdmawatch.output.prometheus.MetricWriter;
import java.math.BigInteger;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The series of {@code /metrics} as {@code {"time","simulated","metrics":[{"name","type","help","samples"}]}}. */
public final class MetricsJson implements MetricWriter {
    private final JsonGenerator json;
    private @Nullable Family undeclared;
    private boolean inFamily;

    private MetricsJson(JsonGenerator json) {
        this.json = json;
    }

    public static void write(Exposition metrics, Observation observation, JsonGenerator json) {
        json.writeStartObject();
        json.writeStringProperty(
                "time", observation.at().truncatedTo(ChronoUnit.MILLIS).toString());
        json.writeBooleanProperty("simulated", observation.simulated());
        json.writeArrayPropertyStart("metrics");
        var writer = new MetricsJson(json);
        metrics.write(observation, writer);
        writer.endFamily();
        json.writeEndArray().writeEndObject();
    }

    @Override
    public void begin(Family family) {
        endFamily();
        undeclared = family;
    }

    @Override
    public void count(Labels labels, long unsigned, int scale) {
        startSample(labels);
        json.writeNumber(new BigInteger(Long.toUnsignedString(unsigned)).multiply(BigInteger.valueOf(scale)));
        json.writeEndObject();
    }

    @Override
    public void value(Labels labels, double value) {
        startSample(labels);
        json.writeNumber(value).writeEndObject();
    }

    private void startSample(Labels labels) {
        if (undeclared != null) {
            json.writeStartObject()
                    .writeStringProperty("name", undeclared.name())
                    .writeStringProperty("type", undeclared.type().name().toLowerCase(Locale.ROOT))
                    .writeStringProperty("help", undeclared.help())
                    .writeArrayPropertyStart("samples");
            undeclared = null;
            inFamily = true;
        }
        json.writeStartObject().writeObjectPropertyStart("labels");
        List<String> pairs = labels.pairs();
        for (int i = 0; i < pairs.size(); i += 2) {
            json.writeStringProperty(pairs.get(i), pairs.get(i + 1));
        }
        json.writeEndObject().writeName("value");
    }

    private void endFamily() {
        if (inFamily) {
            json.writeEndArray().writeEndObject();
            inFamily = false;
        }
    }
}
