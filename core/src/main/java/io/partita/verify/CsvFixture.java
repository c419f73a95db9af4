package io.partita.verify;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.SqlType;
import io.partita.catalog.SchemaChange;
import io.partita.ingest.Binding;
import io.partita.ingest.Bounds;
import io.partita.ingest.CsvDialect;
import io.partita.ingest.Extent;
import io.partita.ingest.Field;
import io.partita.ingest.FileBytes;
import io.partita.ingest.Notes;
import io.partita.ingest.ReadOptions;
import io.partita.ingest.ReadOptions.Rule;
import io.partita.ingest.Row;
import io.partita.ingest.TableFile;
import io.partita.ingest.ValueType;
import io.partita.project.Fixture;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A fixture in CSV, read as a seed is: whatever its separator, and its spelling of numbers and dates. */
final class CsvFixture {
    private static final int MAX_BYTES = 32 << 20;

    private final Fixture.Csv csv;
    private final List<String> headings;

    CsvFixture(Fixture.Csv csv) {
        this.csv = csv;
        this.headings = open(false).infer(Extent.ALL, name -> Optional.of(text(name)), null).stream()
                .map(column -> column.field().name())
                .toList();
    }

    List<String> names() {
        return headings.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** As in dbt, an empty value is NULL, and so is the word null in any column but one of text. */
    List<Fixture.Row> rows(List<Column> columns) {
        Map<String, Column> byName = SchemaChange.byName(columns);
        List<String> names = names();
        List<Binding> typed = IntStream.range(0, names.size())
                .mapToObj(index -> binding(headings.get(index), requireNonNull(byName.get(names.get(index)))))
                .toList();
        Map<Long, Row> parsed = read(true, typed);
        List<Fixture.Row> rows = new ArrayList<>();
        read(false, Lists.transform(headings, CsvFixture::text)).forEach((line, texts) -> {
            Map<String, @Nullable Object> values = new HashMap<>();
            for (int index = 0; index < names.size(); index++) {
                Row row = typed.get(index).type() == ValueType.STRING ? texts : parsed.getOrDefault(line, texts);
                values.put(
                        names.get(index),
                        switch (row.values().get(index)) {
                            case Instant time ->
                                LocalDateTime.ofInstant(time, ZoneOffset.UTC)
                                        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
                            case String text when text.isEmpty() -> null;
                            case null, default -> row.values().get(index);
                        });
            }
            rows.add(new Fixture.Row(csv.file() + ":" + line, values));
        });
        return rows;
    }

    private Map<Long, Row> read(boolean blankIsNull, List<Binding> columns) {

        Map<Long, Row> rows = new LinkedHashMap<>();
        open(blankIsNull).read(columns, row -> {
            if (row.problem() != null) {
                throw new PartitaException(csv.file() + ": line " + row.line() + row.problem());
            }
            rows.put(row.line(), row);
        });
        return rows;
    }

    private static Binding binding(String heading, Column column) {
        return switch (SqlType.parse(column.type()).kind()) {
            case "tinyint", "smallint", "integer", "bigint" -> Binding.of(Field.of(heading, ValueType.LONG));
            case "decimal" -> Binding.of(Field.of(heading, ValueType.NUMERIC), Bounds.exact(76, 38));
            case "real", "double" -> Binding.of(Field.of(heading, ValueType.DOUBLE));
            case "boolean" -> Binding.of(Field.of(heading, ValueType.BOOLEAN));
            case "date" -> Binding.of(Field.of(heading, ValueType.DATE));
            case "timestamp" -> Binding.of(Field.of(heading, ValueType.TIMESTAMP));
            default -> text(heading);
        };
    }

    private static Binding text(String heading) {
        return Binding.of(Field.of(heading, ValueType.STRING));
    }

    private TableFile open(boolean blankIsNull) {
        Set<Rule> rules = EnumSet.of(Rule.TRUST_HEADER, Rule.KEEP_NAMES, Rule.PAD_SHORT_ROWS, Rule.KEEP_EMPTY_ROWS);
        if (blankIsNull) {
            rules.add(Rule.BLANK_IS_NULL);
        }
        ReadOptions options = new ReadOptions(
                CsvDialect.standard(null),
                "",
                ReadOptions.Spelling.UNKNOWN,
                rules,
                MAX_BYTES,
                new ReadOptions.Advice(
                        "a seed's meta", "the model", "remove any title above the header", "Cut the rest off"));
        return new TableFile(FileBytes.of(csv.file(), csv.content().get()), options, List.of(), new Notes());
    }
}
