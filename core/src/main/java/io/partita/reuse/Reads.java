package io.partita.reuse;

import io.partita.base.TableName;
import io.partita.lineage.ParsedSql;
import io.partita.lineage.Unproved;
import io.partita.version.Seen;
import io.partita.version.SeenView;
import io.partita.version.Version;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the tables that some queries read, through views, each with its version. */
final class Reads {
    private final Lookout lookout;
    private final Map<TableName, Version> versions = new LinkedHashMap<>();
    private boolean readsTheDate;

    Reads(Lookout lookout) {
        this.lookout = lookout;
    }

    /** Adds what a query reads, except for one table. */
    Reads of(ParsedSql query, @Nullable TableName except) {
        query.volatilePart().ifPresent(part -> {
            throw new Unproved("it depends on " + part + ", which may differ from run to run");
        });
        readsTheDate |= query.readsTheDate();
        query.tables().stream().filter(table -> !table.equals(except)).forEach(this::add);
        return this;
    }

    void add(TableName table) {
        if (!versions.containsKey(table)) {
            Seen seen = lookout.look(table);
            versions.put(table, seen.version());
            if (seen instanceof SeenView view) {
                try {
                    of(view.query(), null);
                } catch (Unproved cause) {
                    throw SeenView.within(table, cause);
                }
            }
        }
    }

    /** Adds a table whose next version is read, which is known only once it is published. */
    void addUnpublished(TableName table) {
        if (versions.put(table, Version.UNKNOWN) != null) {
            throw new Unproved("it reads both the old and the new rows of " + table);
        }
    }

    Recipe recipe(String code, String settings, String columns) {
        return new Recipe(
                code,
                settings,
                columns,
                readsTheDate ? lookout.today() : null,
                versions.entrySet().stream()
                        .map(input -> new Recipe.Input(input.getKey(), input.getValue()))
                        .toList());
    }
}
