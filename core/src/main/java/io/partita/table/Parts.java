package io.partita.table;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.util.List;

/** The records of a run's parts. Each has a file of its own, as batches run side by side. */
public record Parts(ModelRun run, ObjectStore store, Catalog catalog) {
    /** Records what a query has left in a staging table. */
    public void record(int number, TableName staged, TableDefinition table, S3Path folder, long rows) {
        List<Part.Piece> pieces = catalog.partitions(staged, table).stream()
                .map(partition -> new Part.Piece(partition.values(), partition.location()))
                .toList();
        long files = rows == 0 || table.hasCommits()
                ? 0
                : store.list(folder).filter(file -> file.isReadBelow(folder)).count();
        store.writeJson(pathOf(number), new Part(table, folder, rows, Math.toIntExact(files), pieces));
    }

    public List<Part> load(int count) {
        return Parallel.numbered(count, number -> store.readJson(pathOf(number), Part.class));
    }

    private S3Path pathOf(int number) {
        return run.path("parts/" + number + ".json");
    }
}
