package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.local.bigquery.StoredTable.Segment;
import java.util.List;
import java.util.Map;

/** One copy of a table or a partition. It changes a schema only by replacing the whole table. */
record CopyJob(TablesApi tables, JsonNode copy) {
    static void requireSupported(JsonNode copy) {
        if (copy.path("sourceTables").size() > 1
                || !copy.path("operationType").asText("COPY").equals("COPY")) {
            throw Errors.unsupported("copies of several tables, snapshots or clones");
        }
    }

    TableId source() {
        return TableId.of(copy.has("sourceTable") ? copy.path("sourceTable") : copy.at("/sourceTables/0"));
    }

    /** Gives the job's statistics. */
    Map<String, String> run() {
        TableId from = source();
        StoredTable source = tables.storage().table(from);
        JobTarget target = JobTarget.of(tables, copy, "WRITE_EMPTY", source.resource());
        Schemas.mismatchUnless(
                target.takesSchema()
                        || Schemas.describe(source.fields())
                                .equals(Schemas.describe(target.table().fields())),
                "The table has %s, and the source %s"
                        .formatted(Schemas.describe(target.table().fields()), Schemas.describe(source.fields())));
        target.commit(
                tables.storage(),
                target.takesSchema() ? source.fields() : target.table().fields(),
                rows(source, from, target));
        return Map.of("copiedRows", Long.toString(source.rows(from.partition())));
    }

    private static Map<String, List<Segment>> rows(StoredTable source, TableId from, JobTarget target) {
        StoredLayout layout = target.table().layout();
        List<Segment> segments = source.segments(from.partition()).toList();
        String decorator = target.id().partition();
        boolean isOnePiece = from.partition() != null || !source.layout().isPartitioned();
        if (isOnePiece
                && !layout.isByColumn()
                && !(layout.isPartitioned() && source.layout().isByColumn())) {
            String own = layout.isPartitioned() && from.partition() != null ? from.partition() : layout.current();
            return Map.of(decorator == null ? own : decorator, segments);
        }
        target.requireLayoutOf(source.layout());
        require(
                decorator == null || decorator.equals(from.partition()),
                "The source must be the same partition as the destination, " + decorator);
        return from.partition() instanceof String partition ? Map.of(partition, segments) : source.partitions();
    }
}
