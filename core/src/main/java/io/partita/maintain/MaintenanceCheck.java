package io.partita.maintain;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.catalog.LiveTable;
import io.partita.compile.Project;
import io.partita.journal.Journal;
import io.partita.project.Node;
import io.partita.publish.OtherTables;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes sure, once a run, that a table is the model's own and that a VACUUM would delete nobody else's files. */
public record MaintenanceCheck(
        ModelRun run,
        Catalog catalog,
        Clock clock,
        Supplier<Project> project,
        Remarks remarks,
        OtherTables otherTables,
        WorkingFile<MaintenanceCheck.Passed> passed) {
    /** A table that may be maintained. The age is that for VACUUM in the model's {@code table_properties}, or zero. */
    public record Passed(S3Path location, long configuredAgeSeconds, Instant foundAt) {}

    /** Empty if there is nothing to maintain, which the report then says. */
    Optional<Passed> pass(Journal journal) {
        return passed.find().or(() -> check(journal));
    }

    private Optional<Passed> check(Journal journal) {
        TableName table = run.table();

        TableDefinition live = catalog.find(table).orElse(null);
        if (live == null || !live.isIceberg()) {
            remarks.skip(
                    live == null
                            ? table + " has not been built yet"
                            : table + " is not an Iceberg table yet. Rebuild it with --full-refresh");
            return Optional.empty();
        }
        Node node = project.get().node(run.task().node());
        LiveTable.requireOurs(
                table, live, new DataHome(table, node.config().placement(), run.bucket()), journal.ownedFolders());
        S3Path location = live.folder().orElseThrow();
        otherTables.reading(List.of(location), Instant.EPOCH).forEach((folder, other) -> {
            if (location.contains(folder)) {
                throw new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "%s points to %s, within the location of %s, so VACUUM would delete its files. Move or drop it first"
                                .formatted(other, folder, table));
            }
        });
        Passed found = new Passed(location, configuredAge(node), clock.now());
        passed.put(found);
        return Optional.of(found);
    }

    private static long configuredAge(Node node) {
        String written = node.config().storage().tableProperties().getOrDefault(MaintenanceStatement.AGE, "0");
        Long seconds = Longs.tryParse(CharMatcher.anyOf("' ").trimFrom(written));
        if (seconds == null || seconds < 0) {
            throw new PartitaException("%s: in table_properties, %s must be a whole number of seconds, not %s"
                    .formatted(node.file(), MaintenanceStatement.AGE, written));
        }
        return seconds;
    }
}
