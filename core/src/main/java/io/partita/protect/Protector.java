package io.partita.protect;

import io.partita.api.Command;
import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.Protection;
import io.partita.base.TableName;
import io.partita.journal.ProtectionChange;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.journal.TableJournal;
import io.partita.project.LakeConfig;
import io.partita.spi.LakeFormation;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import io.partita.task.ModelRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a table's tags and filters a part of its publish, forwards and backwards. */
public record Protector(ModelRun run, GuardedCatalog catalog, LakeFormation lake, TableJournal tableJournal) {
    /** Notes what the table has, and what the config makes of that. Null if it manages nothing, or nothing will be published. */
    public @Nullable ProtectionChange plan(TableChange change) {
        LakeConfig config = config();
        if (config == null) {
            return null;
        }
        requireColumns(config, columnsOf(change.after()));
        return run.isDiff() ? null : planned(run.table(), config, change.before() != null);
    }

    /** Refuses a config that tags or filters a column which the table would lack. */
    public static void requireColumns(LakeConfig config, List<String> columns) {
        List<String> missing = Stream.concat(
                        config.wanted().columnTags().keySet().stream(),
                        config.wanted().filters().values().stream()
                                .flatMap(filter -> filter.columns().stream())
                                .filter(column -> !column.contains(".")))
                .filter(column -> !columns.contains(column))
                .distinct()
                .toList();
        if (!missing.isEmpty()) {
            throw new PartitaException(
                    "tags_columns or column_names has %s, but the table's columns would be %s. Select the column, or correct lf_tags_config or lf_grants. Nothing was published"
                            .formatted(String.join(", ", missing), String.join(", ", columns)));
        }
    }

    /**
     * The pieces of a publish, with what must come before its first change and after its last.
     *
     * @param entry the run whose plan they carry out
     * @param first whether they include the first change
     * @param last whether they include the last
     */
    public List<Runnable> around(
            String entry, Committer.Direction direction, List<Runnable> pieces, boolean first, boolean last) {
        boolean forwards = direction == Committer.Direction.FORWARDS;
        ProtectionChange change = tableJournal
                .protection(entry)
                .map(stored -> forwards ? stored : stored.reversed())
                // Undoing a hook may bring a column or the table back, which must not be bare.
                .orElseGet(this::keepingConfig);
        if (change == null) {
            return pieces;
        }
        PublishPlan plan = tableJournal.plan(entry);
        Map<TagAssigner, TableChange> tables = new LinkedHashMap<>();
        tables.put(new TagAssigner(lake, run.table(), change), plan.change());
        if (plan.backup() instanceof PublishPlan.Backup backup && change.ofTags()) {
            ProtectionChange own = forwards ? change : change.reversed();
            Protection tags = own.after().under(own.before()).withFilters(Map.of());
            tables.put(
                    new TagAssigner(lake, backup.table(), new ProtectionChange(Protection.NONE, tags, true, false)),
                    backup.pointers());
        }
        List<Runnable> all = new ArrayList<>(pieces);
        tables.forEach((assignments, table) -> {
            catalog.guard(assignments);
            if (first) {
                all.addFirst(() -> prepare(assignments, forwards ? table.after() : table.before()));
            }
            if (last) {
                all.add(() -> complete(assignments));
            }
        });
        return all;
    }

    /** Gives back to the task's table what its hooks have taken, as by making it anew. */
    public void restore() {
        if (keepingConfig() instanceof ProtectionChange change) {
            complete(new TagAssigner(lake, run.table(), change));
        }
    }

    /** Does at once what a config says, to a table that exists. */
    public void apply(TableName table, LakeConfig config) {
        requireColumns(config, columnsOf(catalog.get(table)));
        complete(new TagAssigner(lake, table, planned(table, config, true)));
    }

    public void tagDatabase(String name, Map<String, String> tags) {
        lake.tagDatabase(name, tags);
    }

    private ProtectionChange planned(TableName table, LakeConfig config, boolean exists) {
        Protection found = exists
                ? new TagAssigner(lake, table, between(Protection.NONE, Protection.NONE, config)).read()
                : Protection.NONE;
        return between(found, config.appliedTo(found), config);
    }

    /** Supplies what the config has and the table lacks, and changes nothing else. */
    private @Nullable ProtectionChange keepingConfig() {
        return config() instanceof LakeConfig config ? between(config.wanted(), config.wanted(), config) : null;
    }

    private static ProtectionChange between(Protection before, Protection after, LakeConfig config) {
        return new ProtectionChange(before, after, config.managesTags(), config.managesFilters());
    }

    /** A clone is a view, which shows only what its reader may see of the original. */
    private @Nullable LakeConfig config() {
        LakeConfig config = run.task().governance().lakeFormation();
        return config != null && run.request().command() == Command.CLONE ? config.withoutFilters() : config;
    }

    private void prepare(TagAssigner assignments, @Nullable TableDefinition next) {
        if (next != null) {
            catalog.find(assignments.table()).ifPresent(live -> assignments.prepare(columnsOf(live), columnsOf(next)));
        }
    }

    private void complete(TagAssigner assignments) {
        catalog.clearBlanks(assignments.table());
        catalog.find(assignments.table()).ifPresent(live -> assignments.complete(columnsOf(live)));
    }

    private static List<String> columnsOf(@Nullable TableDefinition table) {
        return table == null ? List.of() : Column.names(table.allColumns());
    }
}
