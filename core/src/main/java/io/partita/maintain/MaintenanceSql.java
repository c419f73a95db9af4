package io.partita.maintain;

import io.partita.base.TableName;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The SQL around maintenance, which takes no name in double quotes. */
final class MaintenanceSql {
    static final String AGE = "vacuum_max_snapshot_age_seconds";

    private static final Pattern PLAIN = Pattern.compile("[a-z][a-z0-9_]*");

    private MaintenanceSql() {}

    /** Sets the age at which VACUUM expires a snapshot or, given none, goes back to Athena's default. */
    static String age(TableName table, @Nullable Long seconds) {
        String alter = "ALTER TABLE %s.%s ".formatted(quoted(table.database()), quoted(table.table()));
        return seconds == null
                ? alter + "UNSET TBLPROPERTIES ('" + AGE + "')"
                : alter + "SET TBLPROPERTIES ('" + AGE + "'='" + seconds + "')";
    }

    static String bareIfPlain(String name) {
        return PLAIN.matcher(name).matches() ? name : quoted(name);
    }

    private static String quoted(String name) {
        return '`' + name.replace("`", "``") + '`';
    }
}
