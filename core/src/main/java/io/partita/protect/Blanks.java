package io.partita.protect;

import io.partita.base.Column;
import io.partita.catalog.OfflineSwitch;
import io.partita.commit.Definitions;
import io.partita.spi.TableDefinition;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Lake Formation can tag only what exists, and what is new inherits the tags around it. So a table or a column is first made
 * blank, with nothing to read in it. To the pipeline, a blank is not there yet.
 */
final class Blanks {
    private static final String MARK = "partita_untagged";

    /** No file holds this, not even one with an earlier column of the same name. */
    private static final String COLUMN_TYPE = "struct<" + MARK + ":boolean>";

    private Blanks() {}

    /** An entry with a table's columns, and neither a location nor a view's text. */
    static TableDefinition table(TableDefinition real) {
        return OfflineSwitch.taken(new TableDefinition(
                real.type(),
                null,
                null,
                real.layout().withColumns(Definitions.typed(real.layout().columns())),
                Definitions.typed(real.partitionKeys()),
                Map.of(MARK, "true"),
                null,
                null,
                null));
    }

    static boolean isBlank(TableDefinition table) {
        return table.parameters().containsKey(MARK);
    }

    static TableDefinition withColumns(TableDefinition table, Collection<String> names) {
        Stream<Column> blanks = names.stream().map(name -> new Column(name, COLUMN_TYPE));
        return table.withColumns(
                Stream.concat(table.layout().columns().stream(), blanks).toList(), table.partitionKeys());
    }

    static TableDefinition withoutColumns(TableDefinition table) {
        return table.withColumns(
                table.layout().columns().stream()
                        .filter(column -> !column.type().equals(COLUMN_TYPE))
                        .toList(),
                table.partitionKeys());
    }
}
