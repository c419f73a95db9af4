package io.partita.project;

import io.partita.base.Column;
import java.util.List;

/** Gives the columns of a query as Glue would describe a Hive table or a view made from it. */
public final class GlueSpelling {
    private GlueSpelling() {}

    public static List<Column> of(List<Column> selected) {
        return selected.stream()
                .map(column -> new Column(column.name(), HiveSpelling.of(column.type())))
                .toList();
    }
}
