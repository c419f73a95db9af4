package io.partita.journal;

import com.google.common.collect.Comparators;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.compile.Period;
import io.partita.spi.ObjectStore;
import io.partita.spi.PassingFailure;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The microbatch periods of a table that runs have set out to build, and that none has built. It needs no lock. */
public final class UnbuiltPeriods {
    private static final int FORMAT_VERSION = 1;
    private static final int WRITE_TRIES = 10;

    /** A stretch of event time that a project execution was asked for. */
    record Debt(String run, Instant start, Instant end) {
        Stream<Debt> less(Period built) {
            return Stream.of(
                            new Debt(run, start, Comparators.min(end, built.start())),
                            new Debt(run, Comparators.max(start, built.end()), end))
                    .filter(rest -> rest.start.isBefore(rest.end));
        }
    }

    private record Stored(int formatVersion, List<Debt> debts) {}

    private final ObjectStore store;
    private final S3Path path;

    public UnbuiltPeriods(ObjectStore store, String bucket, TableName table) {
        this.store = store;
        this.path = new JournalFolders(bucket).of(table).resolve("unbuilt-periods.json");
    }

    /** They may overlap, and need not be whole periods of the model as it is now. */
    public List<Period> read() {
        return debts(store.find(path)).stream()
                .map(debt -> new Period(debt.start, debt.end))
                .toList();
    }

    public void owe(String run, Period asked) {
        change(debts -> Stream.concat(debts, Stream.of(new Debt(run, asked.start(), asked.end())))
                .distinct());
    }

    public void built(Period period) {
        change(debts -> debts.flatMap(debt -> debt.less(period)));
    }

    /** For a run that is rolled back: nobody wants the rest of it. */
    public void forget(String run) {
        change(debts -> debts.filter(debt -> !debt.run.equals(run)));
    }

    private void change(UnaryOperator<Stream<Debt>> change) {
        for (int tries = 0; tries < WRITE_TRIES; tries++) {
            Optional<ObjectStore.Versioned> found = store.find(path);
            List<Debt> before = debts(found);
            List<Debt> after = change.apply(before.stream()).toList();
            String tag = found.map(ObjectStore.Versioned::tag).orElse(null);
            if (after.equals(before) || store.replace(path, tag, Json.bytes(new Stored(FORMAT_VERSION, after)))) {
                return;
            }
        }
        throw new PassingFailure("Other runs kept changing " + path);
    }

    private List<Debt> debts(Optional<ObjectStore.Versioned> found) {
        Stored stored = found.map(object -> Json.read(object.content(), Stored.class))
                .orElse(new Stored(FORMAT_VERSION, List.of()));
        TableJournal.requireVersion(path, stored.formatVersion(), FORMAT_VERSION);
        return stored.debts();
    }
}
