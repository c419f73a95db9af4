package io.partita.maintain;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.hive.DataHome;
import io.partita.hive.LiveTable;
import io.partita.journal.Journal;
import io.partita.project.Node;
import io.partita.publish.OtherTables;
import io.partita.replay.StepContext;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A table that may be maintained.
 *
 * @param configuredAgeSeconds the age for VACUUM in the model's {@code table_properties}, or zero
 */
record Subject(S3Path location, long configuredAgeSeconds, Instant foundAt) {
    /** Checks the table once a run. Empty if there is nothing to maintain, which the report then says. */
    static Optional<Subject> of(StepContext context, Journal journal) {
        return context.workspace().find(Subject.class).or(() -> {
            Optional<Subject> found = check(context, journal);
            found.ifPresent(context.workspace()::save);
            return found;
        });
    }

    private static Optional<Subject> check(StepContext context, Journal journal) {
        TableName table = context.task().table();
        Catalog catalog = context.services().catalog();
        TableDefinition live = catalog.find(table).orElse(null);
        if (live == null || !live.isIceberg()) {
            context.skip(
                    live == null
                            ? table + " has not been built yet"
                            : table + " is not an Iceberg table yet. Rebuild it with --full-refresh");
            return Optional.empty();
        }
        Node node = context.services()
                .project(context.invocation().request())
                .node(context.task().node());
        LiveTable.requireOurs(
                table,
                live,
                new DataHome(
                        table,
                        node.config().placement(),
                        context.services().settings().bucket()),
                journal.entries().stream()
                        .flatMap(entry -> entry.opening().owned().stream())
                        .toList());
        S3Path location = live.folder().orElseThrow();
        new OtherTables(context).reading(List.of(location), Instant.EPOCH).forEach((folder, other) -> {
            if (location.contains(folder)) {
                throw new PartitaException(
                        "%s points to %s, within the location of %s, so VACUUM would delete its files. Move or drop it first"
                                .formatted(other, folder, table));
            }
        });
        return Optional.of(new Subject(
                location, configuredAge(node), context.services().clock().now()));
    }

    private static long configuredAge(Node node) {
        String written = node.config().storage().tableProperties().getOrDefault(MaintenanceSql.AGE, "0");
        Long seconds = Longs.tryParse(CharMatcher.anyOf("' ").trimFrom(written));
        if (seconds == null || seconds < 0) {
            throw new PartitaException("%s: in table_properties, %s must be a whole number of seconds, not %s"
                    .formatted(node.file(), MaintenanceSql.AGE, written));
        }
        return seconds;
    }
}
