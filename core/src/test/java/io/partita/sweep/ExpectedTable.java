package io.partita.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a table with the columns k and v should hold, as plainly as it can be said. */
record ExpectedTable(List<Row> rows) {
    static final ExpectedTable EMPTY = new ExpectedTable(List.of());

    record Row(int k, int v) {}

    ExpectedTable append(List<Integer> keys, int v) {
        return new ExpectedTable(Stream.concat(rows.stream(), keys.stream().map(k -> new Row(k, v)))
                .toList());
    }

    ExpectedTable overwrite(List<Integer> keys, int v) {
        return without(row -> keys.contains(row.k)).append(keys, v);
    }

    /** For a table with one row a key. */
    ExpectedTable addUp(List<Integer> keys, int v) {
        return new ExpectedTable(rows.stream()
                        .map(row -> keys.contains(row.k) ? new Row(row.k, row.v + v) : row)
                        .toList())
                .append(keys.stream().filter(k -> !keys().contains(k)).toList(), v);
    }

    Map<Integer, Long> rowsByKey() {
        return rows.stream().collect(Collectors.groupingBy(Row::k, Collectors.counting()));
    }

    static ExpectedTable of(List<Integer> keys, int v) {
        return EMPTY.append(keys, v);
    }

    Set<Integer> keys() {
        return rows.stream().map(Row::k).collect(Collectors.toSet());
    }

    /** As {@link Testbed#rows} gives them. */
    List<String> lines() {
        return rows.stream()
                .sorted(Comparator.comparingInt(Row::k).thenComparingInt(Row::v))
                .map(row -> row.k + " " + row.v)
                .toList();
    }

    static String select(List<Integer> keys, Object v) {
        return "select %s as v, k from unnest(array%s) t(k)".formatted(v, keys);
    }

    ExpectedTable without(Predicate<Row> gone) {
        return new ExpectedTable(rows.stream().filter(gone.negate()).toList());
    }
}
