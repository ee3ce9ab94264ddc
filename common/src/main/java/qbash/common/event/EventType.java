package qbash.common.event;

import java.util.stream.Stream;

/** Each event's CloudEvents type, topic and data. */
public enum EventType {
    RUN_REQUESTED("qbash.run.requested", RunEvent.REQUESTS_TOPIC, RunEvent.Requested.class),
    RUN_STATUS_CHANGED("qbash.run.status.changed", RunEvent.STATUS_TOPIC, RunEvent.StatusChanged.class),
    ATTEMPT_STARTED("qbash.run.attempt.started", RunEvent.EVENTS_TOPIC, RunEvent.AttemptStarted.class),
    RUN_LOGGED("qbash.run.logged", RunEvent.EVENTS_TOPIC, RunEvent.Logged.class),
    ATTEMPT_ENDED("qbash.run.attempt.ended", RunEvent.EVENTS_TOPIC, RunEvent.AttemptEnded.class),
    TOOL_CALLED("qbash.tool.called", ToolCall.TOPIC, ToolCall.class);

    private final String type;
    private final String topic;
    private final Class<?> data;

    EventType(String type, String topic, Class<?> data) {
        this.type = type;
        this.topic = topic;
        this.data = data;
    }

    public static EventType of(Class<?> data) {
        return Stream.of(values())
                .filter(candidate -> candidate.data == data)
                .findFirst()
                .orElseThrow();
    }

    public String type() {
        return type;
    }

    public String topic() {
        return topic;
    }
}
