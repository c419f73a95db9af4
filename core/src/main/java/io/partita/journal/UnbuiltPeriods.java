package io.partita.journal;

import com.google.common.collect.Comparators;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.compile.Period;
import io.partita.spi.ObjectStore;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The microbatch periods of a table that runs have set out to build, and that none has built. It needs no lock. */
public final class UnbuiltPeriods {
    private static final int FORMAT_VERSION = 1;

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
    private final SharedFile<Stored> file;

    public UnbuiltPeriods(ObjectStore store, String bucket, TableName table) {
        this.store = store;
        this.path = new JournalFolders(bucket).of(table).resolve("unbuilt-periods.json");
        this.file = open(path);
    }

    /** They may overlap, and need not be whole periods of the model as it is now. */
    public List<Period> read() {
        return file.read().debts.stream()
                .map(debt -> new Period(debt.start, debt.end))
                .toList();
    }

    public void owe(String run, List<Period> asked) {
        change(debts -> Stream.concat(debts, asked.stream().map(span -> new Debt(run, span.start(), span.end())))
                .distinct());
    }

    public void built(Period period) {
        change(debts -> debts.flatMap(debt -> debt.less(period)));
    }

    /** Notes, among a run's working files, what earlier runs have left for it to build. */
    public void noteBefore(String run) {
        List<Debt> earlier =
                file.read().debts.stream().filter(debt -> !debt.run.equals(run)).toList();
        if (!earlier.isEmpty()) {
            store.writeJson(before(run), new Stored(FORMAT_VERSION, earlier));
        }
    }

    /** Nobody wants the rest of a run that is rolled back, and what it has made good for others is missing again. */
    public void rollBack(String run) {
        List<Debt> earlier = open(before(run)).read().debts;
        change(debts -> Stream.concat(debts.filter(debt -> !debt.run.equals(run)), earlier.stream())
                .distinct());
    }

    private S3Path before(String run) {
        return new S3Path(path.bucket(), "runs").resolve(run).resolve(path.key());
    }

    private SharedFile<Stored> open(S3Path place) {
        return SharedFile.versioned(
                store, place, Stored.class, Stored::formatVersion, new Stored(FORMAT_VERSION, List.of()));
    }

    private void change(UnaryOperator<Stream<Debt>> change) {
        file.update((stored, _) ->
                new Stored(FORMAT_VERSION, change.apply(stored.debts.stream()).toList()));
    }
}
