package io.rdmawatch.output.json;

import io.rdmawatch.model.PortState;
import io.rdmawatch.model.activity.HostActivity;
import io.rdmawatch.model.activity.JobReport;
import io.rdmawatch.model.activity.Loss;
import io.rdmawatch.model.activity.PortActivity;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import tools.jackson.core.JsonGenerator;

/** The results of {@code top} and {@code measure}. Totals count from the first reading. */
public final class ActivityJson {
    private ActivityJson() {}

    public static void writeLive(
            HostActivity activity,
            List<PortActivity> ports,
            OptionalDouble bandwidth,
            boolean simulated,
            JsonGenerator json) {
        json.writeStartObject();
        writeHost(activity, bandwidth, simulated, true, json);
        Fields.objects(json, "ports", ports, port -> {
            writePort(port, json);
            writeRate("sent_bytes_per_second", port.sent().bytesPerSecond(), json);
            writeRate("received_bytes_per_second", port.received().bytesPerSecond(), json);
            port.share().ifPresent(share -> writeShare("share_of_line_rate", share, json));
        });
        Fields.texts(json, "problems", activity.problems());
        json.writeEndObject();
    }

    public static void writeJob(JobReport report, JsonGenerator json) {
        json.writeStartObject();
        Fields.texts(json, "command", report.command());
        json.writeNumberProperty("exit_code", report.exitCode());
        writeHost(report.activity(), report.bandwidth(), report.simulated(), false, json);
        Fields.objects(json, "ports", report.activity().ports(), port -> {
            writePort(port, json);
            port.meanShare(report.activity().elapsed())
                    .ifPresent(share -> writeShare("mean_share_of_line_rate", share, json));
            json.writeObjectPropertyStart("rises");
            port.rises().forEach((counter, rise) -> {
                if (rise > 0) {
                    json.writeNumberProperty(counter.file(), counter.scaled(rise));
                }
            });
            json.writeEndObject();
        });
        Fields.objects(json, "remarks", report.remarks(), remark -> {
            Fields.word(json, "kind", remark.kind());
            Fields.texts(json, "ports", remark.ports());
            json.writeStringProperty("text", remark.text());
        });
        json.writeEndObject();
    }

    private static void writeHost(
            HostActivity activity, OptionalDouble bandwidth, boolean simulated, boolean live, JsonGenerator json) {
        Fields.time(json, "time", activity.time());
        json.writeBooleanProperty("simulated", simulated)
                .writeStringProperty("hostname", activity.hostname())
                .writeNumberProperty("elapsed_seconds", activity.elapsed().toMillis() / 1e3);
        writeRate("bandwidth_bytes_per_second", bandwidth, json);
        if (activity.countsBytes()) {
            writeLoad("sent", activity.sent(), bandwidth, live, json);
            writeLoad("received", activity.received(), bandwidth, live, json);
        }
    }

    private static void writeLoad(
            String name, HostActivity.Load load, OptionalDouble bandwidth, boolean live, JsonGenerator json) {
        json.writeObjectPropertyStart(name).writeNumberProperty("bytes", load.bytes());
        if (live) {
            json.writeNumberProperty("bytes_per_second", Math.round(load.now()));
        }
        json.writeNumberProperty("mean_bytes_per_second", Math.round(load.mean()))
                .writeNumberProperty("peak_bytes_per_second", Math.round(load.peak()));
        bandwidth.ifPresent(offered -> {
            writeShare("mean_share", load.mean() / offered, json);
            writeShare("peak_share", load.peak() / offered, json);
        });
        json.writeEndObject();
    }

    private static void writePort(PortActivity port, JsonGenerator json) {
        json.writeStringProperty("device", port.place().device())
                .writeNumberProperty("port", port.place().port());
        Fields.word(json, "state", port.present() ? port.port().state() : PortState.UNKNOWN);
        port.sent().bytes().ifPresent(bytes -> json.writeNumberProperty("sent_bytes", bytes));
        port.received().bytes().ifPresent(bytes -> json.writeNumberProperty("received_bytes", bytes));
        for (Loss loss : Loss.values()) {
            port.total(loss)
                    .ifPresent(total -> json.writeNumberProperty(loss.name().toLowerCase(Locale.ROOT), total));
        }
    }

    private static void writeRate(String name, OptionalDouble bytesPerSecond, JsonGenerator json) {
        bytesPerSecond.ifPresent(rate -> json.writeNumberProperty(name, Math.round(rate)));
    }

    private static void writeShare(String name, double share, JsonGenerator json) {
        json.writeNumberProperty(name, Math.round(share * 1e4) / 1e4);
    }
}
