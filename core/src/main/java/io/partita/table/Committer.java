package io.partita.table;

import io.partita.base.S3Path;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.report.TouchedPartition;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link PublishPlan} of one format, in pieces that can each be repeated, and tells whether it can be undone. */
public interface Committer {
    enum Direction {
        FORWARDS,
        BACKWARDS;

        /** The way in which the plan of an open entry is carried out. */
        public static Direction of(State open) {
            return open == State.PUBLISHING ? FORWARDS : BACKWARDS;
        }
    }

    /** Says that a commit cannot be undone any more, and so stands. */
    final class BuiltUpon extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public BuiltUpon(String why) {
            super(why);
        }
    }

    /** The first half: the table's own entry, and the partitions that both states have. */
    List<Runnable> overlapping(Direction direction);

    /** The second half: the partitions that only one state has. */
    List<Runnable> remaining(Direction direction);

    /** Whether the table is known to have all of the plan, whatever has become of the staged files. */
    boolean isCommitted();

    /** What others have written, to a table that is still where the plan put it, that undoing the plan would lose. */
    Optional<String> obstacleToSuperseding(TableDefinition live);

    /** Stricter: any write of others since the publish prevents a rollback. */
    Optional<String> obstacleToRollback(@Nullable TableDefinition live);

    /** What will prevent its rollback after that of some later plans of its format. The last is known to allow it. */
    Optional<String> obstacleBeneath(List<PublishPlan> later, TableDefinition live);

    /** The entry through which tests read the table before the plan is carried out. */
    TableDefinition unpublishedEntry();

    /** That entry's partitions, given those that the table will have in the catalog. */
    default List<Partition> unpublishedPartitions(List<Partition> planned) {
        return planned;
    }

    /** The partitions whose rows change without their pointers in the catalog doing so. */
    List<TouchedPartition> touchedWithin(Action action, boolean undone);

    /** Folders of a run within the table's own, where only the plan's staged folders belong to the table. */
    List<S3Path> attemptFolders(String run);
}
