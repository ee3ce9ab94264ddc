package qbash.registry.catalog.resource;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    private static final List<String> ZONES =
            List.of("UTC", "Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *     | 2027-03-27T12:00Z | 2027-03-28T03:00+02:00 2027-03-29T02:30+02:00
            15,45 2 * * *  | 2027-03-27T12:00Z | 2027-03-28T03:00+02:00 2027-03-29T02:15+02:00
            30 2 * * *     | 2027-10-30T12:00Z | 2027-10-31T02:30+02:00 2027-11-01T02:30+01:00
            30 2 * * *     | 2027-10-31T01:10Z | 2027-11-01T02:30+01:00
            0 * * * *      | 2027-10-30T23:30Z | 2027-10-31T02:00+02:00 2027-10-31T02:00+01:00 2027-10-31T03:00+01:00
            30 * * * *     | 2027-03-28T00:00Z | 2027-03-28T01:30+01:00 2027-03-28T03:30+02:00
            0 9 1 * mon    | 2027-05-30T00:00Z | 2027-05-31T09:00+02:00 2027-06-01T09:00+02:00 2027-06-07T09:00+02:00
            0 0 * * 7      | 2027-05-28T00:00Z | 2027-05-30T00:00+02:00
            0 0 29 2 *     | 2027-01-01T00:00Z | 2028-02-29T00:00+01:00 2032-02-29T00:00+01:00
            """)
    void inBerlinItTicksAt(String expression, OffsetDateTime from, String expected) {
        List<Instant> ticks = Stream.of(expected.split(" "))
                .map(time -> OffsetDateTime.parse(time).toInstant())
                .toList();

        assertThat(Stream.iterate(from.toInstant(), new Schedule(expression, ZoneId.of("Europe/Berlin"))::next)
                        .skip(1)
                        .limit(ticks.size()))
                .isEqualTo(ticks);
    }

    @Test
    void aDailyScheduleTicksOnceOnEveryDayOfTheYearWhereverItIsAskedFrom() {
        Random random = new Random(3);
        for (int round = 0; round < 30; round++) {
            ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
            Schedule daily = new Schedule("%d %d * * *".formatted(random.nextInt(60), random.nextInt(4)), zone);
            LocalDate first = LocalDate.of(2027, 1, 1);
            Instant tick = first.atStartOfDay(zone).toInstant().minusSeconds(1);
            for (int day = 0; day < 365; day++) {
                Instant next = daily.next(tick);
                assertThat(LocalDate.ofInstant(next, zone)).isEqualTo(first.plusDays(day));
                assertThat(daily.next(tick.plusMillis(
                                random.nextLong(Duration.between(tick, next).toMillis()))))
                        .isEqualTo(next);
                tick = next;
            }
        }
    }

    @Test
    void anIntervalKeepsItsPaceThroughEveryChangeOfTheClocks() {
        for (String name : ZONES.subList(1, 4)) {
            ZoneId zone = ZoneId.of(name);
            Schedule quarters = new Schedule("*/15 * * * *", zone);
            for (String after : List.of("2027-01-01T00:00:00Z", "2027-07-01T00:00:00Z")) {
                Instant start = zone.getRules()
                        .nextTransition(Instant.parse(after))
                        .getInstant()
                        .minus(Duration.ofHours(3));

                assertThat(Stream.iterate(start, quarters::next).limit(30))
                        .isEqualTo(Stream.iterate(start, tick -> tick.plusSeconds(900))
                                .limit(30)
                                .toList());
            }
        }
    }
}
