package io.partita.publish;

import static io.partita.task.SampleRun.DEFINITION;
import static io.partita.task.SampleRun.HOME;
import static io.partita.task.SampleRun.TABLE;
import static io.partita.task.SampleRun.file;
import static io.partita.task.SampleRun.partition;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.fake.FakeAws;
import io.partita.hive.HiveCommitter;
import io.partita.journal.Action;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.KnownFiles;
import io.partita.journal.LockLost;
import io.partita.journal.OnRerun;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.journal.TableJournal;
import io.partita.replay.Deadline;
import io.partita.replay.Memory;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.ObjectStore;
import io.partita.task.ModelRun;
import io.partita.task.SampleRun;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The run "new" has replaced the one partition of the run "old". */
class HousekeepingTest {
    private final FakeAws aws = new FakeAws();
    private final ModelRun run = SampleRun.on(aws);
    private final TableJournal journal =
            new TableJournal(aws.store, run.bucket(), TABLE, run.execution().arn());
    private final Remarks remarks = new Remarks(Memory.BLANK);
    private final Deadline deadline = new Deadline(() -> Duration.ofMinutes(2), Memory.BLANK);
    private final Housekeeping housekeeping = new Housekeeping(
            run,
            aws.store,
            aws.catalog,
            aws.clock,
            journal,
            deadline,
            remarks,
            new OtherTables(
                    run,
                    aws.store,
                    aws.catalog,
                    aws.clock,
                    deadline,
                    new WorkingFile<>(aws.store, run.path("survey.json"), OtherTables.Survey.class)),
            plan -> new HiveCommitter(aws.store, aws.catalog, aws.clock, TABLE, (PublishPlan.Hive) plan));
    private final S3Path retired = file(aws, partition("old", 1), "rows");
    private final S3Path live = file(aws, partition("new", 1), "rows");

    @BeforeEach
    void publish() {
        aws.catalog.createIfAbsent(TABLE, DEFINITION);
        aws.catalog.partitionsOf(TABLE).create(List.of(partition("new", 1)));
        TableChange change = new TableChange(
                aws.clock.now(),
                DEFINITION,
                DEFINITION,
                false,
                List.of(new Change(partition("old", 1), partition("new", 1))),
                KnownFiles.of(aws.store.list(HOME)));
        Entry.Opening opening = new Entry.Opening(
                "new",
                Action.OVERWRITE,
                null,
                aws.clock.now(),
                List.of(HOME.resolve("new")),
                List.of(HOME),
                OnRerun.REPEAT);
        journal.tryLock((_, _) -> true);
        journal.savePlan("new", new PublishPlan.Hive(change, List.of(), 0, List.of(), "", null));
        journal.update(all -> all.adding(Entry.staging(opening, run.claim()).in(State.PUBLISHED, aws.clock.now())));
    }

    private List<S3Path> filesAfter(Duration time) {
        housekeeping.tidyPublished();
        aws.clock.sleep(time);
        housekeeping.expire();
        return aws.store.list(HOME).map(ObjectStore.Listed::path).toList();
    }

    @Test
    void aFailedAttemptGoesAtOnceAndRetiredFilesAfterTheRetention() {
        file(aws, partition("new/failed", 1), "rows");

        assertThat(filesAfter(Duration.ofMinutes(59))).containsExactlyInAnyOrder(retired, live);
        assertThat(filesAfter(Duration.ofMinutes(2))).containsExactly(live);
        assertThat(journal.read().entry("new")).map(Entry::cleanup).contains(Cleanup.EXPIRED);
    }

    @Test
    void filesThatAnotherTablePointsToAreSpared() {
        TableName archive = new TableName("db", "archive");
        aws.catalog.createIfAbsent(archive, DEFINITION.at(S3Path.parse("s3://lake/archive")));
        aws.catalog.partitionsOf(archive).create(List.of(partition("old", 1)));

        assertThat(filesAfter(Duration.ofHours(2))).containsExactlyInAnyOrder(retired, live);
        assertThat(remarks.warnings()).singleElement().asString().contains("db.archive");
    }

    @Test
    void aFileThatReachedARetiredFolderLateIsKeptAndNamed() {
        S3Path late = file(aws, partition("old", 1), "late");

        assertThat(filesAfter(Duration.ofHours(2))).containsExactlyInAnyOrder(late, live);
        assertThat(remarks.warnings()).singleElement().asString().contains(late.toString());
    }

    @Test
    void nothingIsDeletedOnceTheLockIsLost() {
        S3Path attempt = file(aws, partition("new/failed", 1), "rows");
        Entry entry = journal.read().entry("new").orElseThrow();
        new TableJournal(aws.store, run.bucket(), TABLE, "arn:other").tryLock((_, _) -> true);

        assertThatThrownBy(() -> housekeeping.tidy(entry)).isInstanceOf(LockLost.class);
        assertThat(aws.store.find(attempt)).isPresent();
    }
}
