package io.partita.project.load;

import io.partita.base.TableName;
import io.partita.ingest.TimeFormat;
import io.partita.project.Settings;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A table, or one partition of it.
 *
 * @param decorator what follows the {@code $}, with the time filled in; null for the whole table
 */
public record Destination(TableName table, @Nullable String decorator) {
    static Destination of(Settings out, String dataset, String written, ZonedDateTime time) {
        String name;
        try {
            name = new TimeFormat(written).print(time);
        } catch (IllegalArgumentException e) {
            throw out.error("in the table name '%s', %s".formatted(written, e.getMessage()));
        }
        int mark = name.indexOf('$');
        String table = mark < 0 ? name : name.substring(0, mark);
        if (!table.matches("[\\w-]{1,255}") || !dataset.matches("[\\w-]{1,255}")) {
            throw out.error(
                    "'%s.%s' is not a name for a table. Use letters, digits and underscores".formatted(dataset, table));
        }
        return new Destination(new TableName(dataset, table), mark < 0 ? null : name.substring(mark + 1));
    }

    @Override
    public String toString() {
        return table + (decorator == null ? "" : "$" + decorator);
    }
}
