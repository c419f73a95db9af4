package io.partita.cli.benchmark;

import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.project.NodeConfig;
import java.util.Locale;

/**
 * A generated table, the same on every run. It is stored in files of one row group each, by a key that the model does
 * not read, since a CTAS can neither order its rows nor size its row groups.
 */
record GeneratedTable(int rows, int partitions, Benchmark.RowOrder order) {
    static final String TABLE = "events";
    static final String COLUMNS = "id, amount, note, event_date";

    private static final int ROWS_PER_FILE = 20_000;
    private static final int ROWS_PER_BLOCK = 10_000;

    String createSql(S3Path location) {
        int rowsPerFile = Math.max(ROWS_PER_FILE, Math.ceilDiv(rows, NodeConfig.MAX_PARTITIONS));
        return String.format(
                Locale.ROOT,
                """
                create table %s with (format = 'parquet', external_location = %s, partitioned_by = array['file']) as
                select id, noise %% 100000 as amount, to_hex(substr(md5(to_big_endian_64(id)), 1, 13)) as note,
                  date_add('day', %s, date '2000-01-01') as event_date, id / %d as file
                from (
                  select id, bitwise_right_shift(from_big_endian_64(xxhash64(to_big_endian_64(id))), 1) as noise
                  from (
                    select block * %d + line as id
                    from unnest(sequence(0, %d)) as blocks (block) cross join unnest(sequence(0, %d)) as lines (line))
                  where id < %d)""",
                TABLE,
                Sql.literal(location.folderUri()),
                dayNumber(),
                rowsPerFile,
                ROWS_PER_BLOCK,
                Math.ceilDiv(rows, ROWS_PER_BLOCK) - 1,
                ROWS_PER_BLOCK - 1,
                rows);
    }

    /** Either way every partition has a row: at random, the first rows see to that. */
    private String dayNumber() {
        return switch (order) {
            case RANDOM -> "if(id < " + partitions + ", id, noise / 100000 % " + partitions + ")";
            case SORTED -> "id * " + partitions + " / " + rows;
        };
    }

    /** Reads every column of the model, so what it scans of the source is one read of it. */
    static String fingerprintSql(String table) {
        return "select count(*), sum(amount), to_hex(checksum(row(%s))) from %s".formatted(COLUMNS, table);
    }
}
