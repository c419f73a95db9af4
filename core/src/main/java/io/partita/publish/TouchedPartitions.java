package io.partita.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.partita.base.Column;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.IcebergCommit;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableChange;
import io.partita.journal.TableJournal;
import io.partita.report.TouchedPartition;
import io.partita.report.TouchedPartition.Change;
import io.partita.spi.TableDefinition;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which partitions a publish or a rollback changed. The run's page learns of them here and nowhere else. */
final class TouchedPartitions {
    private TouchedPartitions() {}

    /** @param entry one that is published or rolled back */
    static List<TouchedPartition> of(TableJournal journal, Entry entry) {
        boolean undone = entry.state() == State.ROLLED_BACK;
        PublishPlan forwards = journal.plan(entry.run());
        TableChange plan = undone ? forwards.change().reversed() : forwards.change();
        List<String> keysBefore = keysOf(plan.before());
        List<String> keysAfter = keysOf(plan.after());

        List<TouchedPartition> touched = new ArrayList<>();
        for (TableChange.Change change : plan.changes()) {
            if (change.removes()) {
                touched.add(new TouchedPartition(keysBefore, change.values(), Change.REMOVED));
            } else if (change.creates()) {
                touched.add(new TouchedPartition(keysAfter, change.values(), Change.CREATED));
            } else if (entry.opening().action() != Action.APPEND) {
                touched.add(new TouchedPartition(keysAfter, change.values(), Change.REPLACED));
            }
        }
        switch (forwards) {
            case PublishPlan.Iceberg iceberg -> {
                IcebergCommit commit = iceberg.commit();
                Change ofOthers = switch (entry.opening().action()) {
                    case APPEND -> undone ? Change.TRIMMED : Change.APPENDED;
                    case MERGE -> undone ? Change.REPLACED : Change.MERGED;
                    case CREATE, REBUILD, OVERWRITE, HOOK -> Change.REPLACED;
                };
                commit.created()
                        .forEach(values -> touched.add(new TouchedPartition(
                                commit.partitioning(), values, undone ? Change.REMOVED : Change.CREATED)));
                commit.changed()
                        .forEach(values -> touched.add(new TouchedPartition(commit.partitioning(), values, ofOthers)));
            }
            case PublishPlan.Hive hive ->
                hive.copies().stream()
                        .filter(_ -> !keysAfter.isEmpty())
                        .map(copy -> copy.from().parent().key())
                        .distinct()
                        .forEach(folder -> touched.add(new TouchedPartition(
                                keysAfter,
                                valuesIn(folder, keysAfter.size()),
                                undone ? Change.TRIMMED : Change.APPENDED)));
        }
        return touched;
    }

    private static List<String> keysOf(@Nullable TableDefinition table) {
        return table == null ? List.of() : Column.names(table.partitionKeys());
    }

    /** A plan names an append's partitions only by their staged folders, which Athena calls {@code key=value}. */
    private static List<String> valuesIn(String folder, int keys) {
        List<String> segments = Splitter.on('/').splitToList(folder);
        return segments.subList(Math.max(0, segments.size() - keys), segments.size()).stream()
                .map(segment -> segment.substring(segment.indexOf('=') + 1))
                .map(value -> URLDecoder.decode(
                        value.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8))
                .toList();
    }
}
