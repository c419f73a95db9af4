package io.partita.preview;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.table.Job;
import java.util.List;
import java.util.regex.Pattern;

/** The types that Athena itself refuses to store. A build learns of them from its CTAS, which a plan does not run. */
final class StorableTypes {
    private static final Pattern UNTYPED = type("unknown");
    private static final Pattern NOT_IN_HIVE =
            type("json|uuid|interval [a-z ]+|time\\(\\d+\\)|time(stamp)?\\(\\d+\\) with time zone");

    private StorableTypes() {}

    static void check(Job job, List<Column> selected) {
        for (Column column : selected) {
            String is = "The column %s is %s".formatted(column.name(), column.type());
            if (UNTYPED.matcher(column.type()).find()) {
                throw new PartitaException(is + ", as a bare NULL is. Cast it in the model");
            }
            if (job.isView() || job.isIceberg()) {
                continue;
            }
            if (NOT_IN_HIVE.matcher(column.type()).find()) {
                throw new PartitaException(is + ", which a Hive table cannot hold. Cast it in the model");
            }
        }
    }

    /** Finds a type at any depth, but not a field of that name. */
    private static Pattern type(String names) {
        return Pattern.compile("(^|[( ])(" + names + ")($|[,)])");
    }
}
