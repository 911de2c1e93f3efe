package io.rdmawatch.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Moto;
import io.rdmawatch.testing.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.cloudwatchlogs.model.InputLogEvent;

class LogGroupIT {
    @Test
    void aLogGroupOnMotoGivesWhatTheTextGives() throws IOException, InterruptedException {
        // CloudWatch Logs takes no old events.
        long start = Instant.now().getEpochSecond() - 3600;
        List<String> rows = Logs.generated(start);
        List<InputLogEvent> events = rows.stream()
                .map(row -> InputLogEvent.builder()
                        .message(row)
                        .timestamp(Long.parseLong(row.split(" ", -1)[10]) * 1000)
                        .build())
                .sorted(Comparator.comparing(InputLogEvent::timestamp))
                .toList();
        try (Moto moto = Moto.start();
                var logs = moto.logs()) {
            logs.createLogGroup(request -> request.logGroupName("vpc"));
            logs.createLogStream(request -> request.logGroupName("vpc").logStreamName("all"));
            logs.putLogEvents(
                    request -> request.logGroupName("vpc").logStreamName("all").logEvents(events));

            ProcessBuilder launcher = Run.launcher("flows", "--log-group=vpc", "--format=json");
            launcher.environment().putAll(moto.environment());
            assertThat(Run.program(launcher)).isEqualTo(Logs.flows(rows, "--format=json"));

            String since = "--since=" + (start + 120);
            assertThat(Logs.pairs(Run.rdmawatch(
                            moto.environment(), new byte[0], "flows", "--log-group=vpc", "--format=json", since)))
                    .isEqualTo(Logs.pairs(Logs.flows(rows, "--format=json", since)));
            assertThat(Run.rdmawatch(moto.environment(), new byte[0], "flows", "--log-group=none")
                            .err())
                    .contains("check the name and the region");
        }
    }
}
