package io.partita.ingest;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a chain of filters makes of the files' rows.
 *
 * @param read the columns of the files
 * @param conditions a row must meet them all
 */
public record Filtering(List<Field> read, List<Output> columns, List<RowCondition> conditions) {
    /** A column that comes out of a filter. */
    public record Output(Field field, Term term) {
        public String name() {
            return field.name();
        }

        public ValueType type() {
            return field.type();
        }

        public Output named(String name) {
            return new Output(new Field(name, type(), field.format(), field.zone(), null), term);
        }
    }

    /** That of a load without filters. */
    public static Filtering none(List<Field> read) {
        return new Filtering(
                read,
                IntStream.range(0, read.size())
                        .mapToObj(index -> new Output(read.get(index), new Term.Read(index)))
                        .toList(),
                List.of());
    }

    public Filtering giving(List<Output> next) {
        return new Filtering(read, List.copyOf(next), conditions);
    }

    public Filtering requiring(RowCondition condition) {
        return new Filtering(
                read,
                columns,
                Stream.concat(conditions.stream(), Stream.of(condition)).toList());
    }

    public List<String> names() {
        return columns.stream().map(Output::name).toList();
    }

    /** The first column of that name or, failing that, of the name that a table would give it. */
    public Optional<Output> find(String name) {
        String safe = Field.columnName(name);
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.field.columnName().equals(safe))
                        .findFirst());
    }
}
