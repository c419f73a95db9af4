package io.partita.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.fake.FakeAws;
import io.partita.journal.FailureFolders;
import io.partita.replay.Deadline;
import io.partita.replay.Memory;
import io.partita.replay.WorkingFile;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import io.partita.task.SampleRun;
import io.partita.task.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The run "new" has replaced the failures that the run "old" stored. */
class FailureExpiryTest {
    private static final TableName STORED = new TableName("db", "unique_m_k");
    private static final S3Path HOME = S3Path.parse("s3://lake/db/unique_m_k");

    private final FakeAws aws = new FakeAws();
    private final ModelRun run = SampleRun.on(aws);
    private final FailureFolders folders = new FailureFolders(aws.store, run.bucket(), STORED);
    private final FailureExpiry expiry = new FailureExpiry(
            run,
            aws.store,
            aws.catalog,
            aws.clock,
            new OtherTables(
                    run,
                    aws.store,
                    aws.catalog,
                    aws.clock,
                    new Deadline(() -> Duration.ofMinutes(2), Memory.BLANK),
                    new WorkingFile<>(aws.store, run.path("survey.json"), OtherTables.Survey.class)),
            new WorkingFile<>(aws.store, run.path("verdicts.json"), Verdict.All.class));

    @BeforeEach
    void store() {
        for (String name : List.of("old", "new", "abandoned")) {
            folders.keep(new FailureFolders.Kept(
                    name, HOME.resolve(name), aws.clock.now(), aws.clock.now().plus(Duration.ofDays(1))));
            aws.store.write(HOME.resolve(name + "/1/rows"), new byte[] {1});
        }
        aws.store.write(HOME.resolve("foreign/1/rows"), new byte[] {1});
        folders.retire("new", HOME.resolve("old/1"), aws.clock.now(), Duration.ofHours(1));
        aws.catalog.createIfAbsent(STORED, tableAt("new/1"));
    }

    private static TableDefinition tableAt(String folder) {
        return TableDefinition.external(HOME.resolve(folder), SampleRun.DEFINITION.layout(), List.of(), Map.of());
    }

    private List<String> foldersAfter(Duration time) {
        aws.clock.sleep(time);
        expiry.expire(STORED);
        return aws.store
                .list(HOME)
                .map(file -> file.path().parent().parent().name())
                .toList();
    }

    @Test
    void retiredAndAbandonedFilesGoInTimeAndNoOthersEver() {
        assertThat(foldersAfter(Duration.ofMinutes(59))).containsExactly("abandoned", "foreign", "new", "old");
        assertThat(foldersAfter(Duration.ofMinutes(2))).containsExactly("abandoned", "foreign", "new");
        assertThat(foldersAfter(Duration.ofDays(2))).containsExactly("foreign", "new");
        assertThat(folders.read()).extracting(FailureFolders.Kept::run).containsExactly("new");
    }

    @Test
    void filesThatAnotherTableReadsStay() {
        aws.catalog.createIfAbsent(new TableName("db", "copy"), tableAt("old/1"));

        assertThat(foldersAfter(Duration.ofDays(2))).containsExactly("foreign", "new", "old");
    }
}
