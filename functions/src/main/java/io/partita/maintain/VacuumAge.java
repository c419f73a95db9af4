package io.partita.maintain;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import io.partita.aws.ObjectStore;
import io.partita.aws.TableDefinition;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.iceberg.MetadataFiles;
import io.partita.journal.Journal;
import io.partita.journal.JournalFolders;
import io.partita.step.StepContext;
import io.partita.step.Suspended;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * Sets the table's {@code vacuum_max_snapshot_age_seconds} for one maintenance, and puts it back. VACUUM counts a
 * snapshot's age from its creation, whereas the retention counts from when it was replaced.
 */
final class VacuumAge {
    private static final int FORMAT_VERSION = 1;

    /** Covers {@link Rounds#LONGEST}, half an hour of waiting for the quota, and Athena's longest timeout of four hours. */
    private static final Duration ALLOWANCE = Duration.ofHours(6);

    /** Athena takes only positive ages. */
    private static final long LEAST_SECONDS = 1;

    /**
     * Lies beside the table's journal for as long as the table may have our age, so that a later run can put it back.
     *
     * @param table the UUID of the table, which a rebuild changes
     * @param ownSeconds the table's own age, if it had one
     */
    record Change(
            int formatVersion,
            String run,
            String table,
            @Nullable Long ownSeconds,
            long seconds) {}

    /** @param notBefore when all that the table has replaced is at least of the least age */
    record Choice(Change change, Instant madeAt, Instant notBefore) {}

    private final StepContext context;
    private final ObjectStore store;
    private final TableName table;
    private final S3Path changePath;

    VacuumAge(StepContext context) {
        this.context = context;
        this.store = context.services().store();
        this.table = context.task().table();
        this.changePath = new JournalFolders(context.services().settings().bucket())
                .of(table)
                .resolve("vacuum-age.json");
    }

    /** Gives the moment for which the age was worked out. */
    Instant set(Subject subject, Journal journal) {
        Choice choice = context.workspace().find(Choice.class).orElseGet(() -> choose(subject, journal));
        Change change = choice.change();
        if (!Objects.equals(change.ownSeconds(), change.seconds())) {
            store.writeJson(changePath, change);
            Statements.complete(context.queries(), "set_age", MaintenanceSql.age(table, change.seconds()));
        }
        if (change.seconds() == LEAST_SECONDS && Instant.now().isBefore(choice.notBefore())) {
            throw new Suspended();
        }
        return choice.madeAt();
    }

    void restore() {
        pending().ifPresent(this::undo);
    }

    void restoreAfterEarlierRun() {
        pending().filter(change -> !change.run().equals(context.run())).ifPresent(this::undo);
    }

    /** Tells those who expected more to be freed why it was not. */
    String remark() {
        long seconds = context.workspace().load(Choice.class).change().seconds();
        return seconds == LEAST_SECONDS
                ? ""
                : "; kept the versions of the last "
                        + Math.ceilDiv(seconds, Duration.ofHours(1).toSeconds()) + " h";
    }

    private Choice choose(Subject subject, Journal journal) {
        TableMetadata metadata =
                new MetadataFiles(store).of(context.services().catalog().get(table));
        Instant now = Instant.now();
        Duration retention = context.task().retention();
        Duration reach = retention.isZero()
                ? Duration.ZERO
                : RetainedSnapshots.oldest(metadata, journal, context.journal(), now.minus(retention))
                        .map(oldest -> Duration.between(oldest, now).plus(ALLOWANCE))
                        .orElse(Duration.ZERO);
        Long own = ageOf(metadata);
        long seconds = Longs.max(
                LEAST_SECONDS,
                retention.toSeconds(),
                reach.toSeconds(),
                subject.configuredAgeSeconds(),
                requireNonNullElse(own, 0L));
        long lastWrite =
                Math.max(subject.foundAt().toEpochMilli(), Math.min(metadata.lastUpdatedMillis(), now.toEpochMilli()));
        Choice choice = new Choice(
                new Change(FORMAT_VERSION, context.run(), metadata.uuid(), own, seconds),
                now,
                Instant.ofEpochMilli(lastWrite + 1).plusSeconds(LEAST_SECONDS));
        context.workspace().save(choice);
        return choice;
    }

    private Optional<Change> pending() {
        Optional<Change> change = store.findJson(changePath, Change.class);
        if (change.isPresent() && change.get().formatVersion() != FORMAT_VERSION) {
            throw new PartitaException(
                    "%s has format version %d, and this Partita reads version %d. Deploy the release that wrote it, or a later one"
                            .formatted(changePath, change.get().formatVersion(), FORMAT_VERSION));
        }
        return change;
    }

    /** An age that somebody has set since is theirs, and stays. */
    private void undo(Change change) {
        boolean stillOurs = context.services()
                .catalog()
                .find(table)
                .filter(TableDefinition::isIceberg)
                .map(new MetadataFiles(store)::of)
                .filter(live -> change.table().equals(live.uuid()) && Objects.equals(ageOf(live), change.seconds()))
                .isPresent();
        if (stillOurs) {
            Statements.complete(
                    context.queries(), "restore_age_" + change.run(), MaintenanceSql.age(table, change.ownSeconds()));
        }
        store.delete(List.of(changePath));
    }

    /** Athena's manual does not say under which name it stores the age: Iceberg's, or its own. */
    private static @Nullable Long ageOf(TableMetadata table) {
        Long millis = Longs.tryParse(table.property(TableProperties.MAX_SNAPSHOT_AGE_MS, ""));
        return millis == null
                ? Longs.tryParse(table.property(MaintenanceSql.AGE, ""))
                : Long.valueOf(Math.ceilDiv(millis, 1000));
    }
}
