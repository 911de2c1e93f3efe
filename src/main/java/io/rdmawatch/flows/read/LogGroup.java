package io.rdmawatch.flows.read;

import io.rdmawatch.platform.aws.AwsClients;
import io.rdmawatch.platform.aws.AwsProblem;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsClient;
import software.amazon.awssdk.services.cloudwatchlogs.model.FilterLogEventsRequest;
import software.amazon.awssdk.services.cloudwatchlogs.model.FilterLogEventsResponse;
import software.amazon.awssdk.services.cloudwatchlogs.model.FilteredLogEvent;

/** A log group of CloudWatch Logs, by name or ARN. */
public final class LogGroup extends Input {
    private final AwsClients aws;
    private final FilterLogEventsRequest.Builder request = FilterLogEventsRequest.builder();

    public LogGroup(AwsClients aws, String group, TimeRange range) {
        super("log group " + group + " in " + aws.region());
        this.aws = aws;
        if (group.startsWith("arn:")) {
            request.logGroupIdentifier(group.replaceFirst(":\\*$", ""));
        } else {
            request.logGroupName(group);
        }
        // An event's time is its record's start.
        if (range.since() != TimeRange.ALL.since()) {
            request.startTime(range.since() * 1000);
        }
        if (range.until() != TimeRange.ALL.until()) {
            request.endTime(range.until() * 1000);
        }
    }

    @Override
    void read(Content content, BadRows badRows) throws IOException {
        TextRows rows = content.textRows();
        try (CloudWatchLogsClient logs = aws.cloudWatchLogs()) {
            String token = null;
            String previous;
            // A page may be empty while the search goes on: only the token says whether more follow.
            do {
                FilterLogEventsResponse page = page(logs, token);
                for (FilteredLogEvent event : page.events()) {
                    String message = Objects.requireNonNullElse(event.message(), "");
                    String fault = rows.read(message);
                    if (fault != null) {
                        badRows.add("stream " + event.logStreamName() + " event " + event.eventId(), message, fault);
                    }
                }
                previous = token;
                token = page.nextToken();
            } while (token != null && !token.isEmpty() && !token.equals(previous));
        }
    }

    private FilterLogEventsResponse page(CloudWatchLogsClient logs, @Nullable String token) throws IOException {
        try {
            return logs.filterLogEvents(request.nextToken(token).build());
        } catch (RuntimeException e) {
            // Providers of credentials throw more than the SDK's own exceptions.
            throw new IOException(AwsProblem.of(e, "logs:FilterLogEvents"), e);
        }
    }
}
