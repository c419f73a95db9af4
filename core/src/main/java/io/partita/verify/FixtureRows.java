package io.partita.verify;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.SqlType;
import io.partita.project.Fixture;
import io.partita.project.Suggestion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The rows of a fixture that lists them, and the query that gives them.
 *
 * @param label what the fixture stands for, as messages name it
 * @param typedRows reads the rows, once the type of each column is known
 */
record FixtureRows(
        String label, Map<String, String> placeOfColumn, Function<List<Column>, List<Fixture.Row>> typedRows) {
    static FixtureRows of(Fixture fixture, String label) {
        Map<String, String> columns = new LinkedHashMap<>();
        return switch (fixture) {
            case Fixture.Rows(List<Fixture.Row> rows) -> {
                rows.forEach(row -> row.values().keySet().forEach(name -> columns.putIfAbsent(name, row.place())));
                yield new FixtureRows(label, columns, _ -> rows);
            }
            case Fixture.Csv csv -> {
                CsvFixture reader = new CsvFixture(csv);
                reader.names().forEach(name -> columns.put(name, csv.file() + ":" + csv.firstLine()));
                yield new FixtureRows(label, columns, reader::rows);
            }
            case Fixture.Query _ -> throw new IllegalArgumentException("A query lists no rows");
        };
    }

    static void requireKnown(String place, List<String> names, List<String> known, String label) {
        for (String name : names) {
            if (!known.contains(name)) {
                throw new PartitaException(
                        "%s: Invalid column name: '%s' in unit test fixture for %s. Its columns are %s.%s"
                                .formatted(
                                        place, name, label, String.join(", ", known), Suggestion.among(known, name)));
            }
        }
    }

    /** The columns that any row names, each of which must be a known one. */
    List<String> columnsAmong(List<String> known) {
        placeOfColumn.forEach((name, place) -> requireKnown(place, List.of(name), known, label));
        return List.copyOf(placeOfColumn.keySet());
    }

    /** Has all the columns, with NULL where a row names none. Types are spelled as in queries. */
    String query(List<Column> columns) {
        List<Column> given = columns.stream()
                .filter(column -> placeOfColumn.containsKey(column.name()))
                .toList();
        List<Fixture.Row> rows = typedRows.apply(given);
        String selected = columns.stream()
                .map(column -> "CAST(%s AS %s) AS %s"
                        .formatted(
                                !rows.isEmpty() && given.contains(column) ? "c" + given.indexOf(column) : "NULL",
                                roomy(column).inQueries(),
                                Sql.identifier(column.name())))
                .collect(joining(", "));
        if (rows.isEmpty()) {
            return "SELECT " + selected + " WHERE false";
        }
        // The first value keeps a row whose only column is itself a row from being taken apart.
        List<SqlType> types = given.stream().map(FixtureRows::roomy).toList();
        String values = rows.stream()
                .map(row -> IntStream.range(0, given.size())
                        .mapToObj(index -> "," + literal(row, given.get(index).name(), types.get(index)))
                        .collect(joining("", "(0", ")")))
                .collect(joining(",\n"));
        String names = IntStream.range(0, given.size())
                .mapToObj(index -> ", c" + index)
                .collect(joining());
        return "SELECT %s\nFROM (VALUES\n%s) AS fixture (n%s)".formatted(selected, values, names);
    }

    /** A fixture's text may be longer than any that the real table holds. */
    private static SqlType roomy(Column column) {
        return SqlType.parse(column.type())
                .respelled(scalar -> scalar.replaceFirst("^(varchar\\(\\d+\\)|unknown)$", "varchar"));
    }

    private static String literal(Fixture.Row row, String column, SqlType type) {
        try {
            return FixtureLiterals.of(row.values().get(column), type);
        } catch (PartitaException misfit) {
            throw new PartitaException(
                    "%s: in the column %s, %s. Correct the value".formatted(row.place(), column, misfit.getMessage()),
                    misfit);
        }
    }
}
