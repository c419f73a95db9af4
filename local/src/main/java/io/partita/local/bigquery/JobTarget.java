package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.bigquery.StoredTable.Segment;
import java.util.List;
import java.util.Map;

/**
 * The table that a job writes, by the dispositions that loads and copies share.
 *
 * @param table as it is, or as the job makes it
 */
record JobTarget(TableId id, StoredTable table, boolean isNew, boolean truncates) {
    private static final int MAX_PARTITIONS_OF_A_JOB = 4000;

    /** @param model gives a new table its schema, partitioning and clustering */
    static JobTarget of(TablesApi tables, JsonNode job, String usualDisposition, JsonNode model) {
        TableId id = TableId.of(job.path("destinationTable"));
        String creation = job.path("createDisposition").asText("CREATE_IF_NEEDED");
        String writing = job.path("writeDisposition").asText(usualDisposition);
        require(creation.matches("CREATE_(IF_NEEDED|NEVER)"), "Invalid value for createDisposition: " + creation);
        require(writing.matches("WRITE_(APPEND|TRUNCATE|EMPTY)"), "Invalid value for writeDisposition: " + writing);
        boolean isNew = tables.storage().find(id).isEmpty() && creation.equals("CREATE_IF_NEEDED");
        StoredTable table =
                isNew ? tables.blank(id, shapeOf(model)) : tables.storage().table(id);
        table.layout().checkDecorator(id.partition());
        if (writing.equals("WRITE_EMPTY") && table.rows(id.partition()) > 0) {
            throw Errors.duplicate("Table " + id.key());
        }
        return new JobTarget(id, table, isNew, writing.equals("WRITE_TRUNCATE"));
    }

    /** Whether the job's schema takes the place of the table's. */
    boolean takesSchema() {
        return isNew || (truncates && id.partition() == null);
    }

    void requireLayoutOf(StoredLayout given) {
        require(
                given.describe().equals(table.layout().describe()),
                "Incompatible table partitioning specification. Destination table exists with %s, but the input has %s"
                        .formatted(table.layout().describe(), given.describe()));
    }

    void commit(BigQueryStore storage, JsonNode fields, Map<String, List<Segment>> rows) {
        if (rows.size() > MAX_PARTITIONS_OF_A_JOB) {
            throw Errors.quota("a job may modify at most " + MAX_PARTITIONS_OF_A_JOB + " partitions");
        }
        StoredTable after = (truncates ? table.emptied(id.partition()) : table)
                .withFields(fields)
                .adding(rows);
        if (after.partitions().size() > StoredLayout.MAX_PARTITIONS) {
            throw Errors.quota("a table may have at most " + StoredLayout.MAX_PARTITIONS + " partitions");
        }
        storage.put(id, after);
    }

    private static ObjectNode shapeOf(JsonNode model) {
        ObjectNode shape = model.deepCopy();
        shape.properties().removeIf(member -> !StoredLayout.MEMBERS.contains(member.getKey()));
        return shape.set("schema", model.path("schema"));
    }
}
