package io.partita.load;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What became of the rows of some files. Each row that was read is clean, filtered out, bad, stray or expired.
 *
 * @param stray rows of another partition than the decorator's
 * @param expired rows whose partition has already expired
 * @param empty counts files, not rows: those without even a header
 * @param partitions those of the clean rows
 * @param warnings by their kind
 */
public record RowTotals(
        long read,
        long clean,
        long filtered,
        Count bad,
        Count stray,
        Count expired,
        Count empty,
        Set<String> partitions,
        Map<String, String> warnings) {

    public static final RowTotals NONE =
            new RowTotals(0, 0, 0, Count.NONE, Count.NONE, Count.NONE, Count.NONE, Set.of(), Map.of());

    /**
     * Some rows of one kind.
     *
     * @param example describes the first of them */
    public record Count(long rows, String example) {
        static final Count NONE = new Count(0, "");

        Count plus(Count other) {
            return new Count(rows + other.rows, rows > 0 ? example : other.example);
        }
    }

    public long rejected() {
        return bad.rows + expired.rows;
    }

    public RowTotals plus(RowTotals other) {
        Set<String> allPartitions = new TreeSet<>(partitions);
        allPartitions.addAll(other.partitions);
        Map<String, String> allWarnings = new LinkedHashMap<>(warnings);
        other.warnings.forEach(allWarnings::putIfAbsent);
        return new RowTotals(
                read + other.read,
                clean + other.clean,
                filtered + other.filtered,
                bad.plus(other.bad),
                stray.plus(other.stray),
                expired.plus(other.expired),
                empty.plus(other.empty),
                allPartitions,
                allWarnings);
    }
}
