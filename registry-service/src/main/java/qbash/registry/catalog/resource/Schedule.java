package qbash.registry.catalog.resource;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A cron expression in a time zone. One that names its hours follows the wall clock: it ticks once in an hour that
 * comes twice, and at the end of an hour that is skipped. One for every hour follows real time.
 */
public final class Schedule {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *");

    private final ExecutionTime times;
    private final boolean everyHour;
    private final ZoneRules zone;

    /** Throws {@link IllegalArgumentException} for an expression that cannot be read or never comes. */
    public Schedule(String expression, ZoneId zone) {
        String fields = NICKNAMES.getOrDefault(expression.strip(), expression.strip());
        this.times = ExecutionTime.forCron(PARSER.parse(fields));
        this.everyHour = fields.split("\\s+", -1)[1].matches("\\*(/1)?|0-23");
        this.zone = zone.getRules();
        var _ = next(Instant.now());
    }

    public Instant next(Instant after) {
        return everyHour ? inRealTime(after, zone.getOffset(after)) : onTheWall(after);
    }

    private Instant inRealTime(Instant after, ZoneOffset offset) {
        Instant tick = nextOnAClock(LocalDateTime.ofInstant(after, offset)).toInstant(offset);
        ZoneOffsetTransition change = zone.nextTransition(after.plusNanos(1));
        return change == null || tick.isBefore(change.getInstant())
                ? tick
                : inRealTime(change.getInstant().minusNanos(1), change.getOffsetAfter());
    }

    private Instant onTheWall(Instant after) {
        return Stream.iterate(LocalDateTime.ofInstant(after, zone.getOffset(after)), this::nextOnAClock)
                .skip(1)
                .map(time -> zone.getValidOffsets(time).isEmpty()
                        ? zone.getTransition(time).getInstant()
                        : time.toInstant(zone.getOffset(time)))
                .filter(after::isBefore)
                .findFirst()
                .orElseThrow();
    }

    private LocalDateTime nextOnAClock(LocalDateTime after) {
        return times.nextExecution(after.truncatedTo(ChronoUnit.SECONDS).atZone(ZoneOffset.UTC))
                .orElseThrow(() -> new IllegalArgumentException("there is no such day"))
                .toLocalDateTime();
    }
}
