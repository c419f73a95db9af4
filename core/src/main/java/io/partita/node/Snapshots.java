package io.partita.node;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.project.Node;
import io.partita.project.NodeConfig;
import io.partita.project.SnapshotConfig;
import io.partita.projection.WholeTable;
import io.partita.replay.Remarks;
import io.partita.snapshot.LiveSnapshot;
import io.partita.snapshot.SnapshotFormat;
import io.partita.snapshot.SnapshotSource;
import io.partita.snapshot.SnapshotSql;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import io.partita.table.BadKeys;
import io.partita.table.Job;
import io.partita.table.TableFormat;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a dbt snapshot's source and table, and turns its SELECT into that of the versions to write. */
public record Snapshots(ModelRun run, Catalog catalog, Function<TableKind, TableFormat> formats, Remarks remarks) {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_]\\w*");

    String query(Templates templates, String select) {
        Node node = templates.node();
        NodeConfig table = node.config();
        SnapshotConfig config = templates
                .project()
                .get()
                .extensions()
                .materializer(node, templates.runContext(), select)
                .snapshot(
                        requireNonNull(table.snapshot()),
                        () -> templates.warehouse().describe(node.table()).isPresent());
        if (run.request().fullRefresh()) {
            remarks.warn("A full refresh does not rebuild a snapshot, as its history cannot be recomputed");
        }
        SnapshotFormat format = formats.apply(Job.kindOf(table)).snapshots();
        QueryResult probed = templates.warehouse().query(SnapshotSource.probe(config, select, format));
        SnapshotSource source = SnapshotSource.of(config, select, table, format, probed);
        requireColumns(node, config, Column.names(source.columns()));

        Optional<TableDefinition> found = catalog.find(node.table());
        if (found.filter(TableDefinition::isView).isPresent()) {
            throw LiveSnapshot.refusal(node.table() + " is a view", "Drop it, or give the snapshot another alias");
        }
        Optional<List<String>> recorded = found.map(live -> format.requireContinuable(node.table(), live, source));
        QueryResult keys = templates.warehouse().query(source.doubtfulKeys(BadKeys.EXAMPLES));
        List<List<@Nullable String>> doubtful = keys.rows();
        List<List<@Nullable String>> bad =
                doubtful.stream().filter(row -> !"0".equals(row.getLast())).toList();
        if (!bad.isEmpty()) {
            throw new PartitaException(
                    ErrorCode.CHECK_FAILED,
                    "%s: the snapshot's source has %s\nSelect one row for each key%s. %s is unchanged"
                            .formatted(
                                    node.file(),
                                    BadKeys.describe(
                                            config.keys(),
                                            bad,
                                            !run.task().governance().hidesValues()),
                                    BadKeys.nullAdvice(config.keys()),
                                    node.table()));
        }
        SnapshotSql sql = new SnapshotSql(source);
        if (recorded.isEmpty()) {
            return format.first(source, sql.firstVersions());
        }
        TableName versions = WholeTable.nameFor(run, found.orElseThrow());
        String changes = sql.changes(versions, recorded.get(), !doubtful.isEmpty(), keys.types());
        return format.next(source, versions, recorded.get(), changes);
    }

    private static void requireColumns(Node node, SnapshotConfig config, List<String> selected) {
        List<String> taken =
                config.addedColumns().stream().filter(selected::contains).toList();
        if (!taken.isEmpty()) {
            throw new PartitaException(
                    "%s: the snapshot selects %s, which it also adds. Rename them in the SELECT, or with snapshot_meta_column_names"
                            .formatted(node.file(), taken));
        }
        List<String> keyColumns = config.keys().stream()
                .map(key -> key.toLowerCase(Locale.ROOT))
                .filter(PLAIN_NAME.asMatchPredicate())
                .toList();
        requireSelected(node, "unique_key", keyColumns, selected);
        requireSelected(node, "check_cols", config.checkColumns(), selected);
    }

    private static void requireSelected(Node node, String setting, List<String> named, List<String> selected) {
        List<String> missing =
                named.stream().filter(name -> !selected.contains(name)).toList();
        if (!missing.isEmpty()) {
            throw new PartitaException("%s: %s names %s, but the snapshot's columns are %s. Select them, or correct %s"
                    .formatted(node.file(), setting, missing, selected, setting));
        }
    }
}
