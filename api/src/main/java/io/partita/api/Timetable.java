package io.partita.api;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import io.partita.base.PartitaException;
import java.text.ParseException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.quartz.CronExpression;

/**
 * When the project runs by itself.
 *
 * @param expression as EventBridge Scheduler takes it: {@code cron(0 3 * * ? *)} or {@code rate(6 hours)}
 * @param timeZone an IANA name, such as {@code Europe/Paris}
 */
public record Timetable(String expression, String timeZone) {
    private static final Pattern RATE = Pattern.compile("rate\\(([1-9]\\d{0,5}) (minute|hour|day)s?\\)");
    private static final Pattern CRON = Pattern.compile("cron\\((.*)\\)");
    private static final Pattern CRON_WORD =
            Pattern.compile("JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|MON|TUE|WED|THU|FRI|SAT|SUN|[*?LW#,/-]");
    private static final List<CronField> CRON_FIELDS = List.of(
            new CronField("minute", 0, 59),
            new CronField("hour", 0, 23),
            new CronField("day of the month", 1, 31),
            new CronField("month", 1, 12),
            new CronField("day of the week", 1, 7),
            new CronField("year", 1970, 2199));

    public static final String DEFAULT_ZONE = "UTC";

    private record CronField(String name, int least, int most) {
        boolean accepts(String text) {
            String withoutSteps = text.toUpperCase(Locale.ROOT).replaceAll("/\\d+", "");
            return Splitter.on(' ')
                    .omitEmptyStrings()
                    .splitToStream(CRON_WORD.matcher(withoutSteps).replaceAll(" "))
                    .allMatch(number -> number.matches("\\d{1,4}")
                            && Integer.parseInt(number) >= least
                            && Integer.parseInt(number) <= most);
        }
    }

    /** Catches the usual slips here, since Scheduler would only refuse them halfway through a deployment. */
    public Timetable {
        Matcher cron = CRON.matcher(expression);
        if (cron.matches()) {
            checkCron(expression, fieldsOf(cron));
            parse(expression, fieldsOf(cron));
        } else if (!RATE.matcher(expression).matches()) {
            throw refusal(expression, "is neither cron(…) nor rate(…)");
        }
        if (!ZoneId.getAvailableZoneIds().contains(timeZone)) {
            throw new PartitaException(
                    "'" + timeZone + "' is not a time zone. Use an IANA name, such as Europe/Paris.");
        }
    }

    /** The latest time at which it next fires after a given one. Empty if it never does. */
    public Optional<Instant> nextAfter(Instant time) {
        Matcher cron = CRON.matcher(expression);
        if (cron.matches()) {
            CronExpression parsed = parse(expression, fieldsOf(cron));
            parsed.setTimeZone(TimeZone.getTimeZone(ZoneId.of(timeZone)));
            return Optional.ofNullable(parsed.getTimeAfter(Date.from(time))).map(Date::toInstant);
        }
        Matcher rate = RATE.matcher(expression);
        checkState(rate.matches());
        return Optional.of(time.plus(
                Long.parseLong(rate.group(1)), ChronoUnit.valueOf(rate.group(2).toUpperCase(Locale.ROOT) + "S")));
    }

    /** Quartz has a field for seconds in front. */
    private static CronExpression parse(String expression, List<String> fields) {
        try {
            return new CronExpression("0 " + String.join(" ", fields));
        } catch (ParseException e) {
            throw refusal(expression, "cannot be read (" + e.getMessage() + ")");
        }
    }

    private static List<String> fieldsOf(Matcher cron) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(cron.group(1));
    }

    private static void checkCron(String expression, List<String> fields) {
        if (fields.size() != CRON_FIELDS.size()) {
            throw refusal(expression, "needs six fields, the last for the year");
        }
        if (fields.get(2).equals("?") == fields.get(4).equals("?")) {
            throw refusal(expression, "needs a ? as either the day of the month or the day of the week");
        }
        for (int index = 0; index < fields.size(); index++) {
            if (!CRON_FIELDS.get(index).accepts(fields.get(index))) {
                throw refusal(
                        expression, "has no valid " + CRON_FIELDS.get(index).name());
            }
        }
    }

    private static PartitaException refusal(String expression, String problem) {
        return new PartitaException(
                "'%s' %s. Write it like cron(0 3 * * ? *) or rate(6 hours).".formatted(expression, problem));
    }
}
