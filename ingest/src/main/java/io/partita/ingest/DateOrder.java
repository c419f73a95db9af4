package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way of reading 01/02/2024. Each also takes the spellings that start with the year or name the month. */
public enum DateOrder implements Notation.Way<WrittenTime> {
    DAY_FIRST("d_M_uuuu"),
    MONTH_FIRST("M_d_uuuu");

    private static final Pattern HAS_YEAR = Pattern.compile("(?=.{8,60}$).*\\d{4}.*");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<DateTimeFormatter> layouts;

    DateOrder(String numeric) {
        this.layouts = Stream.concat(
                        Stream.of("uuuu_M_d", numeric, "d_MMM_uuuu", "d_MMMM_uuuu", "MMM_d[,]_uuuu", "MMMM_d[,]_uuuu")
                                .flatMap(
                                        date -> Stream.of("-", "/", ".[ ]", " ").map(gap -> date.replace("_", gap))),
                        Stream.of("uuuuMMdd", "d. MMMM uuuu", "uuuu年M月d日"))
                .map(DateOrder::layout)
                .toList();
    }

    static boolean eitherReads(String text) {
        return DAY_FIRST.read(text) != null || MONTH_FIRST.read(text) != null;
    }

    @Override
    public @Nullable WrittenTime read(String text) {
        if (!HAS_YEAR.matcher(text).matches()) {
            return null;
        }
        String spaced = CharMatcher.whitespace().collapseFrom(text, ' ');
        for (DateTimeFormatter layout : layouts) {
            ParsePosition end = new ParsePosition(0);
            if (layout.parseUnresolved(spaced, end) != null && end.getIndex() == spaced.length()) {
                try {
                    TemporalAccessor parts = layout.parse(spaced);
                    LocalTime clock = requireNonNullElse(parts.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
                    return new WrittenTime(LocalDate.from(parts).atTime(clock), parts.query(TemporalQueries.zone()));
                } catch (DateTimeException _) {
                    return null;
                }
            }
        }
        return null;
    }

    @Override
    public String setting() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static DateTimeFormatter layout(String date) {
        DateTimeFormatterBuilder layout =
                new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern("[EEEE, ][EEE, ]" + date);
        for (String clock : List.of("h_[ ]a", "H_")) {
            layout.optionalStart()
                    .appendPattern("['T'][,][ ]" + clock.charAt(0) + ":m[:s[[.][,]")
                    .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
            layout.appendPattern("]]" + clock.substring(2) + "[[ ][XXX][XX][X]][[ ]VV]")
                    .optionalEnd();
        }
        return layout.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }
}
