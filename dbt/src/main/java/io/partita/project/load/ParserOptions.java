package io.partita.project.load;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.partita.base.PartitaException;
import io.partita.ingest.Binding;
import io.partita.ingest.CsvDialect;
import io.partita.ingest.Extent;
import io.partita.ingest.Field;
import io.partita.ingest.FileBytes;
import io.partita.ingest.Notes;
import io.partita.ingest.ReadOptions;
import io.partita.ingest.ReadOptions.Rule;
import io.partita.ingest.TableFile;
import io.partita.ingest.TimeFormat;
import io.partita.ingest.ValueType;
import io.partita.project.Settings;
import io.partita.project.SpellingReader;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code in.parser}.
 *
 * @param columns empty if they are to be inferred
 */
public record ParserOptions(
        ReadOptions options,
        List<Field> columns,
        @Nullable String defaultFormat,
        ZoneId defaultZone,
        boolean stopOnInvalidRecord) {
    /** Of one file, before and after decompression. */
    public static final long MAX_FILE_BYTES = 8L << 30;

    private static final String COMMON =
            "type newline columns default_timezone default_timestamp_format stop_on_invalid_record ";
    private static final String OF_CSV = SpellingReader.KEYS + " match_header " + CsvOptions.KEYS;
    private static final String OF_JSON = "charset date_order root flatten_json_array";
    private static final ReadOptions.Advice ADVICE = new ReadOptions.Advice(
            "in.parser",
            "in.parser.columns",
            "set allow_extra_columns",
            "A Hive table keeps milliseconds, and an Iceberg table microseconds. To cut the rest off, give the column 'scale: 3' or 'scale: 6' in column_options; to keep it, load the column as a string");

    private enum Type {
        CSV,
        JSON,
        JSONL
    }

    static ParserOptions of(Settings parser, boolean ignoresUnknownValues) {
        boolean csv = parser.choice("type", Type.class).orElse(Type.CSV) == Type.CSV;
        Options.allowOnly(parser, COMMON + (csv ? OF_CSV : OF_JSON));
        String format = Options.timeFormat(parser, "default_timestamp_format").orElse(null);
        ZoneId zone = Options.zone(parser, "default_timezone").orElse(ZoneOffset.UTC);
        List<Field> columns = Options.sections(parser, "columns").stream()
                .map(column -> field(column, format, zone))
                .toList();
        Set<Rule> rules = EnumSet.noneOf(Rule.class);
        if (columns.isEmpty()) {
            rules.add(Rule.REQUIRE_NAMES);
        } else if (!parser.flag("match_header").orElse(true)) {
            rules.add(Rule.IGNORE_HEADER);
        }
        if (ignoresUnknownValues) {
            rules.add(Rule.IGNORE_UNKNOWN);
        }
        if (parser.flag("flatten_json_array").orElse(false)) {
            rules.add(Rule.FLATTEN_LISTS);
        }
        return new ParserOptions(
                new ReadOptions(
                        csv ? CsvOptions.of(parser) : null,
                        pointer(parser, "root").orElse(""),
                        SpellingReader.read(parser),
                        rules,
                        MAX_FILE_BYTES,
                        ADVICE),
                columns,
                format,
                zone,
                parser.flag("stop_on_invalid_record").orElse(false));
    }

    /** Refuses names that a table could not tell apart. */
    static void requireDistinct(Settings section, List<String> columns) {
        Set<String> names = new HashSet<>();
        for (String name : Lists.transform(columns, Field::columnName)) {
            if (name.isEmpty()) {
                throw section.error("a column would have no name. Give it one");
            }
            if (!names.add(name)) {
                throw section.error("two columns would both be named '" + name + "'. Rename one");
            }
        }
    }

    /** Columns that share a name until a filter renames them are numbered, as those of a header are. */
    List<Field> asRead(List<Field> fields) {
        Multiset<String> seen = HashMultiset.create();
        List<Field> numbered = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name();
            while (options.csv() != null && !seen.setCount(Field.columnName(name), 0, 1)) {
                name = field.name() + "_" + (seen.add(field.columnName(), 1) + 1);
            }
            numbered.add(new Field(name, field.type(), field.format(), field.zone(), field.pointer()));
        }
        return numbered;
    }

    /** Whether every file is said to start with a header. */
    public boolean expectsHeader() {
        return options.csv() instanceof CsvDialect csv
                && (columns.isEmpty() || requireNonNullElse(csv.skipLines(), 0) > 0);
    }

    /** Columns from the start of a file, in the types that Embulk's parsers have. Empty if the file is. */
    public List<Field> infer(FileBytes file, Notes notes) {
        TableFile table = new TableFile(file, options, List.of(), notes);
        List<Binding> inferred = table.infer(
                Extent.START, _ -> Optional.empty(), defaultFormat == null ? null : new TimeFormat(defaultFormat));
        if (inferred.isEmpty() && !table.isBlank()) {
            throw new PartitaException(file.name()
                    + ": no columns can be inferred from its first lines. List the columns under in.parser.columns");
        }
        return inferred.stream()
                .map(column -> new Field(column.field().name(), widened(column), defaultFormat, defaultZone, null))
                .toList();
    }

    /** Whole numbers that outgrow a long are ids, which a double would spoil. */
    private static ValueType widened(Binding column) {
        return switch (column.field().type()) {
            case DATE -> ValueType.TIMESTAMP;
            case NUMERIC -> column.bounds().scale() == 0 ? ValueType.STRING : ValueType.DOUBLE;
            default -> column.field().type();
        };
    }

    private static Field field(Settings column, @Nullable String defaultFormat, ZoneId defaultZone) {
        Options.allowOnly(column, "name type format timezone element_at");
        return new Field(
                column.requiredText("name"),
                LoadTypes.of(column).orElseThrow(() -> column.error("'" + column.get("name") + "' needs a 'type'")),
                Options.timeFormat(column, "format").orElse(defaultFormat),
                Options.zone(column, "timezone").orElse(defaultZone),
                pointer(column, "element_at").orElse(null));
    }

    private static Optional<String> pointer(Settings section, String key) {
        Optional<String> pointer = section.text(key);
        if (pointer.filter(text -> !text.startsWith("/")).isPresent()) {
            throw section.invalid(key, "a JSON pointer such as /user/id");
        }
        return pointer;
    }
}
