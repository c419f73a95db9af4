package io.partita.table;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.compile.Period;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rows that a microbatch period replaces: those whose event time lies in it, whichever partitions hold them.
 *
 * @param eventTime the model's {@code event_time}, as SQL
 */
public record OwnPeriod(String eventTime, Period period) {
    private static final Pattern ONE_COLUMN = Pattern.compile("\"([^\"]+)\"|(\\w+)");

    /** Empty if the event time is an expression. */
    public Optional<String> column() {
        Matcher name = ONE_COLUMN.matcher(eventTime.strip());
        return name.matches()
                ? Optional.of(requireNonNullElse(name.group(1), name.group(2)).toLowerCase(Locale.ROOT))
                : Optional.empty();
    }

    public String inside() {
        return period.condition(eventTime);
    }

    public String outside() {
        return "NOT coalesce(%s, false)".formatted(inside());
    }

    public void requireColumn(Job job, List<Column> selected) {
        for (List<Column> columns :
                List.of(selected, job.extended().orElseThrow().allColumns())) {
            if (column().filter(name -> !Column.names(columns).contains(name)).isPresent()) {
                throw new PartitaException(
                        ("event_time is %s, which is not a column of both the model and %s, so a period's rows cannot be told from the others'. "
                                        + "Set event_time to one of %s, or select it and run with --full-refresh. The table is unchanged")
                                .formatted(eventTime, job.table(), String.join(", ", Column.names(columns))));
            }
        }
    }

    public void requireNoStrays(Job job, long strays) {
        if (strays > 0) {
            throw new PartitaException(
                    ErrorCode.CHECK_FAILED,
                    ("%d of the new rows have a %s that is NULL or outside the period from %s to %s, so another period would double or remove them. "
                                    + "Keep the model's event_time within the period of the rows that it reads. %s is unchanged")
                            .formatted(strays, eventTime, period.start(), period.end(), job.table()));
        }
    }
}
