package io.partita.compile;

import static java.util.stream.Collectors.joining;

import io.partita.base.QueryResult;
import io.partita.template.module.PythonModules;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.Sequences;
import io.partita.template.value.Signature;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Tuple;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The result of a template's query, with the parts of an agate table that dbt projects use. */
final class ResultTable implements TemplateObject {
    private static final int PRINTED_ROWS = 20;
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?");

    private final List<String> names;
    private final List<NamedValues> rows;
    private final Consumer<String> log;

    /** Templates name {@code rows} and {@code columns} in each turn of a loop, so these are made once. */
    private final Map<String, Object> attributes = new HashMap<>();

    private ResultTable(List<String> names, List<NamedValues> rows, Consumer<String> log) {
        this.names = names;
        this.rows = rows;
        this.log = log;
    }

    static ResultTable of(QueryResult result, Consumer<String> log) {
        List<NamedValues> rows = new ArrayList<>();
        for (List<@Nullable String> row : result.rows()) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int index = 0; index < row.size(); index++) {
                String text = row.get(index);
                values.add(text == null ? null : value(result.types().get(index), text));
            }
            rows.add(new NamedValues("Row", null, result.names(), Tuple.copyOf(values)));
        }
        return new ResultTable(result.names(), rows, log);
    }

    private static Object value(String type, String text) {
        return switch (type.replaceFirst("\\(.*?\\)", "")) {
            case "tinyint", "smallint", "integer", "int", "bigint" -> Long.valueOf(text);
            case "real", "float", "double" -> Double.valueOf(text);
            case "decimal" -> new BigDecimal(text);
            case "boolean" -> Boolean.valueOf(text);
            case "date" -> PythonModules.date(LocalDate.parse(text));
            case "timestamp" ->
                TIMESTAMP.matcher(text).matches()
                        ? PythonModules.dateTime(LocalDateTime.parse(text.replace(' ', 'T')))
                        : text;
            default -> text;
        };
    }

    /** The rows as plain tuples, as {@code load_result(...)['data']} has them. */
    List<Tuple> data() {
        return rows.stream().map(NamedValues::values).collect(Collectors.toCollection(ArrayList::new));
    }

    @Override
    public Object attribute(String name) {
        return attributes.computeIfAbsent(name, this::make);
    }

    private Object make(String name) {
        return switch (name) {
            case "rows" -> new NamedValues("rows", null, List.of(), Tuple.copyOf(rows));
            case "columns" ->
                new NamedValues(
                        "columns",
                        null,
                        names,
                        Tuple.copyOf(IntStream.range(0, names.size())
                                .mapToObj(this::column)
                                .toList()));
            case "column_names" -> Tuple.copyOf(names);
            case "limit" ->
                Signature.of(
                        "limit(stop)",
                        call -> new ResultTable(
                                names, rows.subList(0, Math.clamp(call.integer("stop"), 0, rows.size())), log));
            case "print_table" -> Signature.of("print_table(max_rows, max_columns, max_column_width)", this::print);
            default -> Undefined.ABSENT;
        };
    }

    private String print(Arguments.Bound call) {
        log.accept(String.join(" | ", names));
        rows.stream()
                .limit(Math.max(0, call.integer("max_rows", PRINTED_ROWS)))
                .forEach(
                        row -> log.accept(row.values().stream().map(Values::str).collect(joining(" | "))));
        return "";
    }

    private NamedValues column(int index) {
        List<@Nullable Object> values = new ArrayList<>();
        Limits.visit(rows.size());
        rows.forEach(row -> values.add(row.values().get(index)));
        return new NamedValues("Column", names.get(index), List.of(), Tuple.copyOf(values));
    }

    @Override
    public @Nullable Object item(@Nullable Object key) {
        return Sequences.at(rows, key);
    }

    @Override
    public List<NamedValues> elements() {
        return rows;
    }

    @Override
    public String typeName() {
        return "Table";
    }
}
