package io.rdmawatch.source.fabric.commands;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.source.process.CommandResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The output of {@code ibswinfo}: lines of {@code key | value}, in blocks between rules of dashes. The lines of a
 * power supply follow its {@code PSU0 status}, indented.
 */
final class HardwareReport {
    private static final Pattern POWER_SUPPLY = Pattern.compile("PSU(\\d{1,2}) status");
    private static final Pattern FAN = Pattern.compile("fan#(\\d{1,3}) \\(rpm\\)");
    private static final Pattern UPTIME = Pattern.compile("(\\d{1,6})d-(\\d{1,2}):(\\d{1,2}):(\\d{1,2})");
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,9}(\\.\\d{1,9})?");
    private static final String STATUS = "status";

    private final Map<String, String> chassis = new LinkedHashMap<>();
    private final Map<Integer, Map<String, String>> powerSupplies = new TreeMap<>();
    private final List<String> problems = new ArrayList<>();

    /** Problems: one for each damaged value, and one if the report is empty or cut short. */
    record Parsed(SwitchHardware hardware, List<String> problems) {}

    private HardwareReport() {}

    static Parsed parse(List<String> output) {
        var report = new HardwareReport();
        boolean closed = report.collect(output);
        SwitchHardware hardware = report.hardware();
        if (hardware.equals(SwitchHardware.UNKNOWN)) {
            report.problems.add("ibswinfo printed no report");
        } else if (!closed) {
            report.problems.add("ibswinfo's report is cut short");
        }
        return new Parsed(hardware, report.problems);
    }

    /** Whether the report reaches its end: a rule after the fans, or the fan status of a switch that lists none. */
    private boolean collect(List<String> output) {
        Map<String, String> powerSupply = null;
        boolean closed = false;
        for (String line : afterTitle(output)) {
            int bar = line.indexOf('|');
            if (line.startsWith("-----")) {
                powerSupply = null;
                closed = chassis.containsKey("fan status")
                        || chassis.keySet().stream().anyMatch(FAN.asMatchPredicate());
            } else if (bar > 0) {
                closed = line.startsWith("fan status");
                String key = line.substring(0, bar).strip();
                String value = CommandResult.quote(line.substring(bar + 1));
                Matcher powerSupplyStart = POWER_SUPPLY.matcher(key);
                if (powerSupplyStart.matches()) {
                    powerSupply = powerSupplies.computeIfAbsent(
                            Integer.valueOf(requireNonNull(powerSupplyStart.group(1))), _ -> new HashMap<>());
                    powerSupply.putIfAbsent(STATUS, value);
                } else if (!Character.isWhitespace(line.charAt(0))) {
                    chassis.putIfAbsent(key, value);
                } else if (powerSupply != null && powerSupply.putIfAbsent(key, value) != null) {
                    // The next power supply has begun, and its first line was lost.
                    powerSupply = null;
                    problems.add("ibswinfo printed a power supply's values without its status line");
                }
            }
        }
        return closed;
    }

    /** The title is the node's own description, which could be made to look like a value. */
    private static List<String> afterTitle(List<String> output) {
        int start = 0;
        for (int i = 0; i < output.size(); i++) {
            if (output.get(i).startsWith("=====")) {
                start = i + 1;
            }
        }
        return output.subList(start, output.size());
    }

    private SwitchHardware hardware() {
        var fans = new HashMap<Integer, Double>();
        for (String key : chassis.keySet()) {
            Matcher fan = FAN.matcher(key);
            Double rpm = fan.matches() ? number(chassis, key) : null;
            if (rpm != null) {
                fans.put(Integer.valueOf(requireNonNull(fan.group(1))), rpm);
            }
        }
        return new SwitchHardware(
                new SwitchHardware.Identity(
                        text(chassis, "part number"),
                        text(chassis, "serial number"),
                        text(chassis, "PSID"),
                        text(chassis, "firmware version")),
                uptime(),
                number(chassis, "temperature (C)"),
                powerSupplies.entrySet().stream()
                        .map(entry -> powerSupply(entry.getKey(), entry.getValue()))
                        .toList(),
                text(chassis, "fan status"),
                fans);
    }

    private SwitchHardware.PowerSupply powerSupply(int number, Map<String, String> values) {
        return new SwitchHardware.PowerSupply(
                number,
                text(values, STATUS),
                text(values, "DC power"),
                text(values, "fan status"),
                number(values, "power (W)"));
    }

    private @Nullable Duration uptime() {
        String key = "uptime (d-h:m:s)";
        Matcher parts = UPTIME.matcher(text(chassis, key));
        if (!parts.matches()) {
            warnUnlessBlank(chassis, key);
            return null;
        }
        return Duration.parse(parts.replaceFirst("P$1DT$2H$3M$4S"));
    }

    private @Nullable Double number(Map<String, String> values, String key) {
        if (!NUMBER.matcher(text(values, key)).matches()) {
            warnUnlessBlank(values, key);
            return null;
        }
        return Double.valueOf(text(values, key));
    }

    private void warnUnlessBlank(Map<String, String> values, String key) {
        if (!text(values, key).isEmpty()) {
            problems.add("ibswinfo printed '" + text(values, key) + "' for " + key);
        }
    }

    private static String text(Map<String, String> values, String key) {
        return values.getOrDefault(key, "");
    }
}
