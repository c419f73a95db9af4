package io.partita.maintain;

import io.partita.journal.Journal;
import io.partita.replay.StepContext;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.Optional;

/**
 * An OPTIMIZE or a VACUUM that a hook or a template asks for. It is repeated while Athena says that more runs are
 * needed. On the model's own table, a VACUUM spares what {@link MaintainTable} would.
 */
public final class HookMaintenance {
    private final StepContext context;
    private final String name;
    private final MaintenanceStatement statement;
    private final Rounds rounds;

    private HookMaintenance(StepContext context, String name, MaintenanceStatement statement) {
        this.context = context;
        this.name = name;
        this.statement = statement;
        this.rounds = new Rounds(context, name, statement);
    }

    /**
     * Empty for any other statement.
     *
     * @param name is the same in each replay, and differs from that of the run's other statements
     */
    public static Optional<HookMaintenance> of(StepContext context, String name, String sql) {
        return MaintenanceStatement.parse(sql, context.invocation().schema())
                .map(statement -> new HookMaintenance(context, name, statement));
    }

    public boolean hasBegun() {
        return rounds.hasBegun();
    }

    /** Returns when it has ended, and suspends the step until then. */
    public void run() {
        if (statement.verb() == MaintenanceStatement.Verb.VACUUM
                && context.task().hasTable()
                && statement.table().equals(context.task().table())) {
            VacuumAge age = new VacuumAge(context, name);
            rounds.runWith(age, () -> protect(age));
        } else {
            rounds.run();
        }
        rounds.report();
    }

    /** Athena has its own words for a table that is missing or is not an Iceberg table. */
    private Instant protect(VacuumAge age) {
        if (context.services()
                .catalog()
                .find(statement.table())
                .filter(TableDefinition::isIceberg)
                .isEmpty()) {
            return context.services().clock().now();
        }
        Journal journal = context.journal().held();
        age.restoreAfterEarlierRun();
        // Refuses a table whose location holds the files of another.
        Subject.of(context, journal);
        return age.raise(journal);
    }
}
