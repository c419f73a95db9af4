package io.partita.maintain;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import io.partita.base.S3Path;
import io.partita.iceberg.MetadataFiles;
import io.partita.journal.Journal;
import io.partita.journal.JournalFolders;
import io.partita.journal.TableJournal;
import io.partita.replay.Replay;
import io.partita.replay.Suspended;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * Sets the table's {@code vacuum_max_snapshot_age_seconds} for one VACUUM, and puts it back. VACUUM counts a
 * snapshot's age from its creation, whereas the retention counts from when it was replaced.
 *
 * @param name tells one VACUUM of a run from another
 */
record VacuumAge(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        TableJournal tableJournal,
        Replay replay,
        LiveStatements statements,
        String name) {
    private static final int FORMAT_VERSION = 1;

    /** Covers {@link Rounds#LONGEST}, half an hour of waiting for the quota, and Athena's longest timeout of four hours. */
    private static final Duration ALLOWANCE = Duration.ofHours(6);

    /** Athena takes only positive ages. */
    private static final long LEAST_SECONDS = 1;

    /** What Athena takes for a table that has no age of its own. */
    private static final long DEFAULT_SECONDS = Duration.ofDays(5).toSeconds();

    /**
     * Lies beside the table's journal for as long as the table may have our age, so that a later run can put it back.
     *
     * @param run the run's name, followed by that of its VACUUM
     * @param table the UUID of the table, which a rebuild changes
     * @param ownSeconds the table's own age, if it had one
     */
    record Change(
            int formatVersion,
            String run,
            String table,
            @Nullable Long ownSeconds,
            long seconds) {}

    /** @param notBefore when the snapshot that was replaced last has reached the least age */
    record Choice(Change change, Instant madeAt, Instant notBefore) {}

    /** Sets the least age that the retention and the user allow. Gives the moment for which it was worked out. */
    Instant set(MaintenanceCheck.Passed checked, Journal journal) {
        Choice choice = replay.once(choiceName(), Choice.class, () -> {
            Instant now = clock.now();
            Duration retention = run.task().retention();
            TableMetadata metadata = metadata();
            long needed = retention.isZero() ? 0 : secondsToKeep(metadata, journal, now.minus(retention), now);
            return choice(
                    metadata, Longs.max(LEAST_SECONDS, needed, checked.configuredAgeSeconds()), checked.foundAt(), now);
        });
        Change change = choice.change();
        if (!Objects.equals(change.ownSeconds(), change.seconds())) {
            apply(change);
        }
        if (change.seconds() == LEAST_SECONDS && clock.now().isBefore(choice.notBefore())) {
            throw new Suspended();
        }
        return choice.madeAt();
    }

    /**
     * Raises the age for a user's own VACUUM, so that it deletes nothing which the retention keeps or which undoing
     * this run needs. Gives the time as of which the age was worked out.
     */
    Instant raise(Journal journal) {
        Choice choice = replay.once(choiceName(), Choice.class, () -> {
            Instant now = clock.now();
            Instant since = Comparators.min(
                    now.minus(run.task().retention()), run.invocation().startedAt());
            TableMetadata metadata = metadata();
            return choice(metadata, secondsToKeep(metadata, journal, since, now), now, now);
        });
        Change change = choice.change();
        if (change.seconds() > requireNonNullElse(change.ownSeconds(), DEFAULT_SECONDS)) {
            apply(change);
        }
        return choice.madeAt();
    }

    void restore() {
        pending().filter(change -> change.run().equals(owner())).ifPresent(this::undo);
    }

    void restoreAfterEarlierRun() {
        pending().filter(change -> !change.run().startsWith(run.id())).ifPresent(this::undo);
    }

    /** Tells those who expected more to be freed why it was not. */
    String remark() {
        long seconds = store.readJson(run.path(choiceName() + ".json"), Choice.class)
                .change()
                .seconds();
        return seconds == LEAST_SECONDS
                ? ""
                : "; kept the versions of the last "
                        + Math.ceilDiv(seconds, Duration.ofHours(1).toSeconds()) + " h";
    }

    private S3Path changePath() {
        return new JournalFolders(run.bucket()).of(run.table()).resolve("vacuum-age.json");
    }

    private String choiceName() {
        return name + "-age";
    }

    private String owner() {
        return run.id() + "_" + name;
    }

    private TableMetadata metadata() {
        return new MetadataFiles(store).of(catalog.get(run.table()));
    }

    /** The age that spares the retention, and each snapshot that has been current since a moment. */
    private long secondsToKeep(TableMetadata metadata, Journal journal, Instant since, Instant now) {
        Duration reach = RetainedSnapshots.oldest(metadata, journal, tableJournal, since)
                .map(oldest -> Duration.between(oldest, now).plus(ALLOWANCE))
                .orElse(Duration.ZERO);
        return Math.max(run.task().retention().toSeconds(), reach.toSeconds());
    }

    private Choice choice(TableMetadata metadata, long leastSeconds, Instant foundAt, Instant now) {
        Long own = ageOf(metadata);
        long seconds = Math.max(leastSeconds, requireNonNullElse(own, 0L));
        long lastWrite = Math.max(foundAt.toEpochMilli(), Math.min(metadata.lastUpdatedMillis(), now.toEpochMilli()));
        return new Choice(
                new Change(FORMAT_VERSION, owner(), metadata.uuid(), own, seconds),
                now,
                Instant.ofEpochMilli(lastWrite + 1).plusSeconds(LEAST_SECONDS));
    }

    private void apply(Change change) {
        store.writeJson(changePath(), change);
        statements.complete(
                run.table().database(), "set_age_" + name, MaintenanceStatement.age(run.table(), change.seconds()));
    }

    private Optional<Change> pending() {
        Optional<Change> change = store.findJson(changePath(), Change.class);
        change.ifPresent(found -> TableJournal.requireVersion(changePath(), found.formatVersion(), FORMAT_VERSION));
        return change;
    }

    /** An age that somebody has set since is theirs, and stays. */
    private void undo(Change change) {
        boolean stillOurs = catalog.find(run.table())
                .filter(TableDefinition::isIceberg)
                .map(new MetadataFiles(store)::of)
                .filter(live -> change.table().equals(live.uuid()) && Objects.equals(ageOf(live), change.seconds()))
                .isPresent();
        if (stillOurs) {
            statements.complete(
                    run.table().database(),
                    "restore_age_" + change.run(),
                    MaintenanceStatement.age(run.table(), change.ownSeconds()));
        }
        store.delete(List.of(changePath()));
    }

    /** Athena's manual does not say under which name it stores the age: Iceberg's, or its own. */
    private static @Nullable Long ageOf(TableMetadata table) {
        Long millis = Longs.tryParse(table.property(TableProperties.MAX_SNAPSHOT_AGE_MS, ""));
        return millis == null
                ? Longs.tryParse(table.property(MaintenanceStatement.AGE, ""))
                : Long.valueOf(Math.ceilDiv(millis, 1000));
    }
}
