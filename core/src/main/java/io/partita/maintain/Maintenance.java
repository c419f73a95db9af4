package io.partita.maintain;

import io.partita.journal.Journal;
import io.partita.journal.TableJournal;
import io.partita.replay.QuerySession;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.time.Instant;

/** Runs OPTIMIZE and VACUUM, and repeats them while Athena says that more runs are needed. */
public record Maintenance(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        TableJournal tableJournal,
        QuerySession queries,
        Remarks remarks,
        MaintenanceCheck check) {
    /**
     * Runs a statement of a hook or a template, if it is one of those two; false if it is not. A VACUUM of the model's
     * own table spares what {@link MaintainTable} would.
     *
     * @param key is the same in each replay, and differs from that of the run's other statements
     */
    public boolean runIfOptimizeOrVacuum(String key, String sql, Runnable beforeStart) {
        MaintenanceStatement statement =
                MaintenanceStatement.parse(sql, run.invocation().schema()).orElse(null);
        if (statement == null) {
            return false;
        }
        Rounds rounds = rounds(key, statement);
        if (!rounds.hasBegun()) {
            beforeStart.run();
        }
        if (statement.verb() == MaintenanceStatement.Verb.VACUUM
                && run.task().hasTable()
                && statement.table().equals(run.table())) {
            VacuumAge age = age(key);
            rounds.runWith(age, () -> protect(age));
        } else {
            rounds.run();
        }
        rounds.report();
        return true;
    }

    Rounds rounds(String key, MaintenanceStatement statement) {
        return new Rounds(
                clock,
                remarks,
                new LiveStatements(queries, clock),
                new WorkingFile<>(store, run.path(key + ".json"), Rounds.Progress.class),
                key,
                statement);
    }

    VacuumAge age(String key) {
        return new VacuumAge(
                run, store, catalog, clock, tableJournal, queries, new LiveStatements(queries, clock), key);
    }

    /** Athena has its own words for a table that is missing or is not an Iceberg table. */
    private Instant protect(VacuumAge age) {
        if (catalog.find(run.table()).filter(TableDefinition::isIceberg).isEmpty()) {
            return clock.now();
        }
        Journal journal = tableJournal.held();
        age.restoreAfterEarlierRun();
        check.pass(journal);
        return age.raise(journal);
    }
}
