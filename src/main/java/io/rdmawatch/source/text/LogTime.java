package io.rdmawatch.source.text;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.platform.files.TextFile;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The time that a line of a log starts with: ISO 8601 as NCCL, Slurm and kubectl write it, or glog's, which PyTorch uses and which has no year. */
record LogTime(ZoneId zone, Instant now) {
    private static final int MAX_PREFIX = 200;
    private static final Pattern ISO = Pattern.compile(
            "(\\d{4})[-/](\\d\\d)[-/](\\d\\d)[ T](\\d\\d:\\d\\d:\\d\\d)(?:[.,]\\d{1,9})?(Z\\b| ?UTC|[+-]\\d\\d:?\\d\\d)?");
    private static final Pattern GLOG = Pattern.compile("\\b[IWEF](\\d\\d?)(\\d\\d) (\\d\\d:\\d\\d:\\d\\d)");

    /** A time without a zone is in that of this host, as it most likely was on the job's. */
    Optional<Instant> in(String line) {

        String start = TextFile.withPlainSpaces(line.substring(0, Math.min(line.length(), MAX_PREFIX)));
        try {
            Matcher iso = ISO.matcher(start);
            if (iso.find()) {
                String offset = iso.group(5);
                return Optional.of(
                        LocalDateTime.parse(iso.group(1) + "-" + iso.group(2) + "-" + iso.group(3) + "T" + iso.group(4))
                                .atZone(offset == null ? zone : ZoneId.of(offset.strip()))
                                .toInstant());
            }
            Matcher glog = GLOG.matcher(start);
            if (glog.find()) {
                ZonedDateTime thisYear = MonthDay.of(
                                Integer.parseInt(requireNonNull(glog.group(1))),
                                Integer.parseInt(requireNonNull(glog.group(2))))
                        .atYear(now.atZone(zone).getYear())
                        .atTime(LocalTime.parse(requireNonNull(glog.group(3))))
                        .atZone(zone);
                return Optional.of((thisYear.minusDays(1).toInstant().isAfter(now) ? thisYear.minusYears(1) : thisYear)
                        .toInstant());
            }
        } catch (DateTimeException _) {
            // Digits that only look like a time.
        }
        return Optional.empty();
    }
}
