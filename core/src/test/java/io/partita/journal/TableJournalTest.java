package io.partita.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.fake.FakeAws;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableJournalTest {
    private static final TableName TABLE = new TableName("db", "m");
    private static final S3Path FILE = new JournalFolders("stack").of(TABLE).resolve("journal.json");

    private final FakeAws aws = new FakeAws();
    private final TableJournal first = new TableJournal(aws.store, "stack", TABLE, "first");
    private final TableJournal second = new TableJournal(aws.store, "stack", TABLE, "second");

    private static Journal withRun(Journal journal) {
        Entry.Opening opening =
                new Entry.Opening("run", Action.CREATE, null, Instant.EPOCH, List.of(), List.of(), OnRerun.REPEAT);
        return journal.adding(Entry.staging(opening, new Claim("first", "project")));
    }

    @Test
    void aLockIsKeptUntilItIsGivenUp() {
        first.tryLock((_, _) -> false);
        assertThat(second.tryLock((_, _) -> false).lockedBy()).isEqualTo("first");

        first.unlock(journal -> journal);
        assertThat(second.tryLock((_, _) -> false).lockedBy()).isEqualTo("second");
    }

    @Test
    void whoeverHasLostTheLockCanNeitherWriteNorUnlock() {
        first.tryLock((_, _) -> false);
        second.tryLock((holder, _) -> holder.equals("first"));

        assertThatThrownBy(() -> first.update(TableJournalTest::withRun)).isInstanceOf(LockLost.class);
        first.unlock(TableJournalTest::withRun);
        assertThat(second.held().entries()).isEmpty();
    }

    @Test
    void aTakeoverBetweenReadingAndWritingIsNoticed() {
        first.tryLock((_, _) -> false);

        assertThatThrownBy(() -> first.update(journal -> {
                    second.tryLock((_, _) -> true);
                    return withRun(journal);
                }))
                .isInstanceOf(LockLost.class);
        assertThat(second.held().entries()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'{\"formatVersion\": 99}', NEWER_FORMAT", "'{', DAMAGED_FILE"})
    void aJournalThatCannotBeReadIsNamedAndLeftAlone(String content, ErrorCode code) {
        aws.store.write(FILE, content.getBytes(UTF_8));

        assertThatThrownBy(() -> first.tryLock((_, _) -> true))
                .hasMessageContaining(FILE.toString())
                .isInstanceOfSatisfying(
                        PartitaException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
        assertThat(aws.store.read(FILE)).asString(UTF_8).isEqualTo(content);
    }
}
