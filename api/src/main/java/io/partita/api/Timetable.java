package io.partita.api;

import static com.google.common.base.Preconditions.checkState;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.parser.CronParser;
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
    private static final int CRON_FIELDS = 6;
    private static final CronParser STRICT_PARSER =
            new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.QUARTZ));

    public static final String DEFAULT_ZONE = "UTC";

    /** Catches the usual slips here, since Scheduler would only refuse them halfway through a deployment. */
    public Timetable {
        Matcher cron = CRON.matcher(expression);
        if (cron.matches()) {
            checkCron(expression, cron.group(1));
        } else if (!RATE.matcher(expression).matches()) {
            throw refusal(expression, "is neither cron(…) nor rate(…)");
        }
        if (!ZoneId.getAvailableZoneIds().contains(timeZone)) {
            throw new PartitaException(
                    "'" + timeZone + "' is not a time zone. Use an IANA name, such as Europe/Paris.");
        }
    }

    /** When it next fires after a time; for a rate, the latest that this can be. Empty if it never fires again. */
    public Optional<Instant> nextAfter(Instant time) {
        Matcher cron = CRON.matcher(expression);
        if (cron.matches()) {
            CronExpression parsed = parse(expression, cron.group(1));
            parsed.setTimeZone(TimeZone.getTimeZone(ZoneId.of(timeZone)));
            return Optional.ofNullable(parsed.getTimeAfter(Date.from(time))).map(Date::toInstant);
        }
        Matcher rate = RATE.matcher(expression);
        checkState(rate.matches());
        return Optional.of(time.plus(
                Long.parseLong(rate.group(1)), ChronoUnit.valueOf(rate.group(2).toUpperCase(Locale.ROOT) + "S")));
    }

    /** Quartz finds the next firing. It has a field for seconds in front. */
    private static CronExpression parse(String expression, String fields) {
        try {
            return new CronExpression("0 " + fields);
        } catch (ParseException e) {
            throw refusal(expression, "cannot be read (" + e.getMessage() + ")");
        }
    }

    /** Quartz lets slips such as {@code MONDAY} or {@code 3x} pass, so cron-utils checks the fields too. */
    private static void checkCron(String expression, String text) {
        List<String> fields = Splitter.on(' ').omitEmptyStrings().splitToList(text);
        if (fields.size() != CRON_FIELDS) {
            throw refusal(expression, "needs six fields, the last for the year");
        }
        if (fields.get(2).equals("?") == fields.get(4).equals("?")) {
            throw refusal(expression, "needs a ? as either the day of the month or the day of the week");
        }
        try {
            // Its years end at 2099, and Scheduler's at 2199.
            STRICT_PARSER.parse("0 " + text.replaceAll("\\b21\\d\\d\\b", "2099"));
        } catch (IllegalArgumentException e) {
            throw refusal(expression, "cannot be read (" + e.getMessage() + ")");
        }
        parse(expression, text);
    }

    private static PartitaException refusal(String expression, String problem) {
        return new PartitaException(
                "'%s' %s. Write it like cron(0 3 * * ? *) or rate(6 hours).".formatted(expression, problem));
    }
}
