package io.partita.hive;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.Formats;
import io.partita.project.FileFormat;
import io.partita.replay.Replay;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.apache.parquet.format.Util;

/** Counts the rows in a Hive staging table's files, against which the number that its CTAS reported is checked. */
final class StagedRows {
    /** Most footers are shorter, and so take one request. */
    private static final int FIRST_READ_BYTES = 64 << 10;

    /** A Parquet file ends in its footer, the footer's length and a signature. */
    private static final int ENDING_BYTES = 8;

    private static final String SIGNATURE = "PAR1";

    private StagedRows() {}

    /** Parquet files say how many rows they have. Any others, such as those that Athena has encrypted, cost a query. */
    static long count(ObjectStore store, Replay replay, TableName name, TableDefinition staged, S3Path folder) {
        if (Formats.hasFormat(staged.layout(), FileFormat.PARQUET)) {

            List<OptionalLong> counts = Parallel.map(
                    store.list(folder).filter(file -> file.isReadBelow(folder)).toList(),
                    file -> inParquet(bytes -> store.tail(file, bytes)));
            if (counts.stream().allMatch(OptionalLong::isPresent)) {
                return counts.stream().mapToLong(OptionalLong::getAsLong).sum();
            }
        }
        return replay.count("count", "SELECT count(*) FROM " + name.quoted());
    }

    /**
     * Empty if the file does not end in a footer that can be read.
     *
     * @param tail gives so many bytes from the file's end, or all of a shorter file
     */
    static OptionalLong inParquet(IntFunction<byte[]> tail) {
        byte[] end = tail.apply(FIRST_READ_BYTES);
        if (end.length < ENDING_BYTES
                || !SIGNATURE.equals(new String(end, end.length - SIGNATURE.length(), SIGNATURE.length(), US_ASCII))) {
            return OptionalLong.empty();
        }
        int length =
                ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt(end.length - ENDING_BYTES) + ENDING_BYTES;
        byte[] footer = length > end.length ? tail.apply(length) : end;
        if (length <= ENDING_BYTES || length > footer.length) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(Util.readFileMetaData(
                            new ByteArrayInputStream(footer, footer.length - length, length), /* skipRowGroups= */ true)
                    .getNum_rows());
        } catch (IOException unreadable) {
            return OptionalLong.empty();
        }
    }
}
