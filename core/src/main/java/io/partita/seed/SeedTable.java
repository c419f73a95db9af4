package io.partita.seed;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.ingest.Binding;
import io.partita.ingest.CsvDialect;
import io.partita.ingest.Extent;
import io.partita.ingest.FileBytes;
import io.partita.ingest.Notes;
import io.partita.ingest.ReadOptions;
import io.partita.ingest.ReadOptions.Rule;
import io.partita.ingest.Row;
import io.partita.ingest.TableFile;
import io.partita.project.SeedConfig;
import io.partita.spi.TableKind;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A seed whose every value has been checked. Whatever could be misread is refused with its place. */
public final class SeedTable {
    private static final int MAX_MEGABYTES = 32;
    private static final Set<Rule> AS_IN_DBT = EnumSet.of(
            Rule.TRUST_HEADER,
            Rule.KEEP_NAMES,
            Rule.PAD_SHORT_ROWS,
            Rule.BLANK_IS_NULL,
            Rule.DROP_PERCENT,
            Rule.INFER_ISO_DATES,
            Rule.EMPTY_IS_INTEGER);
    private static final ReadOptions.Advice ADVICE = new ReadOptions.Advice(
            "meta",
            "column_types",
            "remove any title above the header",
            "A Hive table keeps milliseconds, and an Iceberg table microseconds. To cut the rest off, give the column a type such as timestamp(3) in column_types");

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 6, true)
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final String file;
    private final Notes notes = new Notes();
    private final List<Column> columns;
    private long rowCount;

    private SeedTable(FileBytes source, SeedConfig config, SeedTypes types, OutputStream cleanCopy) {
        this.file = source.name();
        TableFile table = new TableFile(source, options(config), List.of(), notes);
        Map<String, String> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        config.columnTypes().forEach((name, type) -> declared.put(name.strip(), type));
        Function<String, Optional<Binding>> declaration =
                name -> Optional.ofNullable(declared.get(name)).map(type -> types.declared(name, type));
        List<Binding> bindings = table.infer(Extent.ALL, declaration, null).stream()
                .map(types::storable)
                .toList();
        if (bindings.isEmpty()) {
            throw new PartitaException(
                    file + ": the file is empty. A seed needs at least a header with the names of its columns");
        }
        this.columns = bindings.stream().map(types::column).toList();
        table.read(bindings, row -> write(row, cleanCopy));
        for (int index = 0; index < bindings.size(); index++) {
            String name = bindings.get(index).field().name();
            declared.remove(name);
            if (table.zonesWritten(index).stream()
                    .anyMatch(zone -> !zone.normalized().equals(ZoneOffset.UTC))) {
                warn("the times of column " + name + " are converted to UTC");
            }
        }
        declared.keySet()
                .forEach(name -> warn("column_types names " + Notes.quote(name) + ", which the header does not have"));
        String found = table.delimiter();
        if (config.delimiter() == null && !found.equals(",")) {
            warn("the columns are separated by %s. dbt needs the config 'delimiter' for that"
                    .formatted(found.equals("\t") ? "tabs" : Notes.quote(found)));
        }
    }

    /**
     * Reads and checks the whole file.
     *
     * @param cleanCopy gets JSON Lines of strings that Athena can cast to the columns' types, and stays open
     */
    public static SeedTable read(
            String file, byte[] content, SeedConfig config, TableKind kind, OutputStream cleanCopy) {
        if (content.length > MAX_MEGABYTES << 20) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s: a seed can have at most %d MB. Put the file in S3, and load it"
                            .formatted(file, MAX_MEGABYTES));
        }
        return new SeedTable(FileBytes.of(file, content), config, new SeedTypes(file, kind.timeDigits()), cleanCopy);
    }

    /** What was assumed, skipped or changed on the way. Each names the file. */
    public List<String> warnings() {
        return List.copyOf(notes.byKind().values());
    }

    public long rowCount() {
        return rowCount;
    }

    /** Their types are in the spelling of Athena's queries, such as {@code varchar}. */
    public List<Column> columns() {
        return columns;
    }

    /** The columns of the clean copy, {@code c0} to {@code cN}. */
    List<Column> cleanColumns() {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> new Column(field(index), "string"))
                .toList();
    }

    /** The query that types and names the columns of a table over the clean copy. */
    public String select(String quotedCleanTable) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> "CAST(%s AS %s) AS %s"
                        .formatted(
                                field(index),
                                columns.get(index).type(),
                                Sql.identifier(columns.get(index).name())))
                .collect(joining(",\n  ", "SELECT\n  ", "\nFROM " + quotedCleanTable));
    }

    private ReadOptions options(SeedConfig config) {
        if (config.delimiter() instanceof String given && (given.length() != 1 || "\"\r\n".contains(given))) {
            throw new PartitaException(
                    file + ": the delimiter " + Notes.quote(given)
                            + " must be one character, and not a quote or a line break. In YAML, a tab is \"\\t\" in double quotes");
        }
        return new ReadOptions(
                CsvDialect.standard(config.delimiter()),
                "",
                requireNonNullElse(config.spelling(), ReadOptions.Spelling.UNKNOWN),
                AS_IN_DBT,
                MAX_MEGABYTES << 20,
                ADVICE);
    }

    private void write(Row row, OutputStream cleanCopy) {
        if (row.problem() != null) {
            throw new PartitaException(file + ": line " + row.line() + row.problem());
        }
        rowCount++;
        ObjectNode line = Json.MAPPER.createObjectNode();
        for (Object value : row.values()) {
            line.put(
                    field(line.size()),
                    switch (value) {
                        case null -> null;
                        case Instant time -> TIME.format(time);
                        case BigDecimal number -> number.toPlainString();
                        default -> value.toString();
                    });
        }
        try {
            cleanCopy.write(Json.bytes(line));
            cleanCopy.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String field(int index) {
        return "c" + index;
    }

    private void warn(String warning) {
        notes.add(warning, file, "%s", warning);
    }
}
