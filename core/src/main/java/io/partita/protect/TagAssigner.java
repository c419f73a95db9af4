package io.partita.protect;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.base.Protection;
import io.partita.base.TableName;
import io.partita.journal.ProtectionChange;
import io.partita.spi.LakeFormation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes one table's tags and filters to a wanted state. It looks before it acts, so it can be repeated from any point. The
 * order keeps a column from having, in between, a value that it has neither before nor after.
 */
record TagAssigner(LakeFormation lake, TableName table, ProtectionChange change) {
    Protection read() {
        Protection tags = change.ofTags() ? lake.tagsOf(table) : Protection.NONE;
        return change.ofFilters() ? tags.withFilters(lake.filtersOf(table)) : tags;
    }

    /** What comes before new rows: tags are assigned, filters changed or deleted, and grants revoked. */
    void prepare(List<String> columns, List<String> nextColumns) {
        Protection now = read();
        Protection wanted = change.appliedTo(now).within(columns);
        assign(
                now,
                pinned(now, wanted, Sets.difference(Set.copyOf(columns), Set.copyOf(nextColumns)))
                        .under(wanted));
        Set<String> coming = Sets.difference(Set.copyOf(nextColumns), Set.copyOf(columns));
        now.filters().forEach((name, filter) -> {
            Protection.Filter next = wanted.filters().get(name);
            if (next == null || (!next.hasCellsOf(filter) && coming.stream().anyMatch(next::mentions))) {
                lake.deleteFilter(table, name);
            } else {
                setFilter(name, filter, next.grantedTo(Sets.intersection(next.principals(), filter.principals())));
            }
        });
    }

    /** What comes after them: tags are removed, filters created and grants given. */
    void complete(List<String> columns) {
        Protection now = read();
        set(now, change.appliedTo(now).within(columns));
    }

    /** For a new entry, on which others have no claim. */
    void fill(List<String> columns) {
        set(read(), change.after().within(columns));
    }

    void tagColumns(Collection<String> columns) {
        byTags(change.after().within(columns).columnTags()).forEach((tags, names) -> lake.tag(table, names, tags));
    }

    private void set(Protection now, Protection wanted) {
        assign(now, wanted);
        Map<String, String> stale = without(now.tags(), wanted.tags());
        if (!stale.isEmpty()) {
            lake.untag(table, List.of(), stale);
        }
        byTags(Maps.transformEntries(now.columnTags(), (column, own) -> without(own, wanted.tagsOf(column))))
                .forEach((tags, names) -> lake.untag(table, names, tags));
        without(now.filters(), wanted.filters()).keySet().forEach(name -> lake.deleteFilter(table, name));
        wanted.filters().forEach((name, filter) -> setFilter(name, now.filters().get(name), filter));
    }

    /** Columns come first, or they would inherit the table's new value. */
    private void assign(Protection now, Protection wanted) {
        byTags(Maps.transformEntries(wanted.columnTags(), (column, own) -> lacking(own, now.tagsOf(column))))
                .forEach((tags, names) -> lake.tag(table, names, tags));
        Map<String, String> lacking = lacking(wanted.tags(), now.tags());
        if (!lacking.isEmpty()) {
            lake.tag(table, List.of(), lacking);
        }
    }

    /** Lets the columns that are about to go keep the values that the table's new tags would take from them. */
    private Protection pinned(Protection now, Protection wanted, Set<String> leaving) {
        Set<String> keys = lacking(wanted.tags(), now.tags()).keySet();
        if (keys.isEmpty() || leaving.isEmpty()) {
            return Protection.NONE;
        }
        Map<String, String> inherited = Protection.overlaid(lake.tagsOfDatabase(table.database()), now.tags());
        return new Protection(
                Map.of(),
                Maps.toMap(leaving, column -> without(Maps.filterKeys(inherited, keys::contains), now.tagsOf(column))),
                Map.of());
    }

    private void setFilter(String name, Protection.@Nullable Filter now, Protection.Filter wanted) {
        Set<String> granted = now == null ? Set.of() : now.principals();
        Sets.difference(granted, wanted.principals()).forEach(principal -> lake.revoke(table, name, principal));
        if (now == null || !now.hasCellsOf(wanted)) {
            lake.saveFilter(table, name, wanted);
        }
        Sets.difference(wanted.principals(), granted).forEach(principal -> lake.grant(table, name, principal));
    }

    /** Columns with the same tags share a call. */
    private static Map<Map<String, String>, List<String>> byTags(Map<String, Map<String, String>> columns) {
        Map<Map<String, String>, List<String>> groups = new LinkedHashMap<>();
        columns.forEach((column, tags) -> groups.computeIfAbsent(new TreeMap<>(tags), _ -> new ArrayList<>())
                .add(column));
        groups.keySet().removeIf(Map::isEmpty);
        return groups;
    }

    private static Map<String, String> lacking(Map<String, String> wanted, Map<String, String> now) {
        return Maps.filterEntries(wanted, tag -> !tag.getValue().equals(now.get(tag.getKey())));
    }

    private static <V> Map<String, V> without(Map<String, V> all, Map<String, V> others) {
        return Maps.filterKeys(all, key -> !others.containsKey(key));
    }
}
