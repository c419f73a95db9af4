package io.partita.table;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.replay.StepContext;
import io.partita.spi.TableDefinition;
import java.util.List;

/** The result of one successful attempt at a CTAS or a batch. Parts are numbered from 1. */
public record Part(TableDefinition table, S3Path folder, long rows, List<Piece> pieces) {
    /** A staged partition, as Athena registered it. */
    public record Piece(List<String> values, String location) {}

    public static Part load(StepContext context, int number) {
        return context.services().store().readJson(pathOf(context, number), Part.class);
    }

    /** Records what a query has left in a staging table. */
    static void record(
            StepContext context, int number, TableName staged, TableDefinition table, S3Path folder, long rows) {
        List<Piece> pieces = table.isPartitioned()
                ? context.services().catalog().partitionsOf(staged).all().stream()
                        .map(partition -> new Piece(partition.values(), partition.location()))
                        .toList()
                : List.of();
        context.services().store().writeJson(pathOf(context, number), new Part(table, folder, rows, pieces));
    }

    private static S3Path pathOf(StepContext context, int number) {
        return context.workspace().path("parts/" + number + ".json");
    }
}
