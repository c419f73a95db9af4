package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import io.partita.ingest.ColumnProfile.Cell;
import io.partita.ingest.ColumnProfile.Shape;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each column the narrowest type that changes none of its values, and says why one that nearly had a type is text. */
final class Inference {
    private static final Pattern DATE_NAME = Pattern.compile("(?i)(?:.*[_ ])?(?:date|day|on|at)");

    private final String file;
    private final Records records;
    private final ReadOptions options;
    private final TableFile.Hints hints;
    private final Notes notes;
    private final List<Records.Heading> headings;
    private final List<ColumnProfile> profiles;

    Inference(String file, Records records, ReadOptions options, TableFile.Hints hints, Notes notes) {
        this.file = file;
        this.records = records;
        this.options = options;
        this.hints = hints;
        this.notes = notes;
        this.headings = records.headings();
        TimeFormat format = hints.format() instanceof String written ? new TimeFormat(written) : null;
        this.profiles = headings.stream().map(_ -> new ColumnProfile(format)).toList();
    }

    List<Binding> columns(TextFile.Extent extent) {
        List<Field> texts = headings.stream()
                .map(heading -> Field.of(heading.name(), ValueType.STRING))
                .toList();
        records.read(extent, texts, new Notes(), row -> {
            for (int column = 0; row.problem() == null && column < profiles.size(); column++) {
                if (row.texts().get(column) instanceof String text) {
                    profiles.get(column).add(row.line(), text);
                }
            }
        });
        boolean decimalCommas = options.spelling().decimalMark() == DecimalMark.COMMA
                || profiles.stream()
                        .anyMatch(profile -> profile.all(Shape.COMMA_NUMBER)
                                && profile.any(
                                        records.isCommaDelimited() ? Shape.SURE_DECIMAL_COMMA : Shape.DECIMAL_COMMA));
        List<Field> rough = IntStream.range(0, headings.size())
                .mapToObj(column -> declared(column)
                        .map(Binding::field)
                        .orElseGet(() ->
                                field(column, isNumeric(column, decimalCommas) ? ValueType.NUMERIC : ValueType.STRING)))
                .toList();
        Notation<BigDecimal> notation = Notations.of(
                        rough,
                        options,
                        records.isCommaDelimited(),
                        (_, rows) -> records.read(extent, rough, new Notes(), rows))
                .numbers();
        return IntStream.range(0, headings.size())
                .filter(this::isColumn)
                .mapToObj(column -> declared(column)
                        .orElseGet(
                                () -> rough.get(column).type().isNumber() ? numbers(column, notation) : others(column)))
                .toList();
    }

    /** One that has neither a name nor a value is just a delimiter too many. */
    private boolean isColumn(int column) {
        Records.Heading heading = headings.get(column);
        if (heading.written().isEmpty() && profiles.get(column).first() == null) {
            return false;
        }
        if (!heading.name().equals(heading.written())) {
            notes.add(
                    "name " + column,
                    () -> "%s: column %d %s, and is read as %s"
                            .formatted(
                                    file,
                                    column + 1,
                                    heading.written().isEmpty()
                                            ? "has no name"
                                            : "repeats the name " + Notes.quote(heading.written()),
                                    Notes.quote(heading.name())));
        }
        return true;
    }

    private boolean isNumeric(int column, boolean decimalCommas) {
        ColumnProfile profile = profiles.get(column);
        return headings.get(column).type() == null
                && (profile.all(Shape.POINT_NUMBER) || (decimalCommas && profile.all(Shape.COMMA_NUMBER)))
                && !(profile.range(DecimalMark.POINT).isEmpty()
                        && profile.range(DecimalMark.COMMA).isEmpty())
                && !profile.any(Shape.CODE)
                && !profile.all(Shape.DIALLING_CODE)
                && (decimalCommas || !profile.any(Shape.SPACED_DIGITS))
                && profile.symbols().size() < 2
                && (options.has(ReadOptions.Rule.DROP_PERCENT)
                        || !profile.symbols().contains("%"));
    }

    private Binding numbers(int column, Notation<BigDecimal> notation) {
        ColumnProfile profile = profiles.get(column);
        try {
            if (profile.twoWays() instanceof Cell cell) {
                notation.read(column, cell.text());
            }
        } catch (BadValue _) {
            // Reading the file settles it from all the rows, or says why it cannot.
            return Binding.of(field(column, ValueType.DOUBLE));
        }
        NumberRange range =
                profile.range(notation.wayOf(column) instanceof DecimalMark mark ? mark : DecimalMark.POINT);
        if (profile.any(Shape.NOT_FINITE)) {
            return Binding.of(field(column, ValueType.DOUBLE));
        }
        if (profile.any(Shape.SHORTENED) && !range.hasDecimals() && options.csv() != null) {
            // As a double, ids that a spreadsheet has spoilt would pass.
            return Binding.of(field(column, ValueType.LONG));
        }
        if (profile.all(Shape.DAY_NUMBER)
                && DATE_NAME.matcher(headings.get(column).name()).matches()) {
            warn(
                    column,
                    profile.first(),
                    "may be a date that a spreadsheet saved as a count of days. It is read as a number");
        }
        Binding narrowest = range.narrowest(type -> field(column, type));
        return narrowest == null
                ? text(column, profile.first(), "is in a column with more digits than a number can have")
                : narrowest;
    }

    private Binding others(int column) {
        ColumnProfile profile = profiles.get(column);
        ValueType known = headings.get(column).type();
        if (profile.first() == null || known == ValueType.JSON) {
            return Binding.of(
                    field(column, requireNonNullElse(known, hints.ofEmpty())),
                    Bounds.exact(known == null && hints.ofEmpty().isNumber() ? Integer.SIZE : Integer.MAX_VALUE, 0));
        }
        if (known == null && profile.all(Shape.BOOLEAN)) {
            return Binding.of(field(column, ValueType.BOOLEAN));
        }
        boolean times = profile.all(Shape.ANY_TIME) && !profile.all(Shape.POINT_NUMBER);
        boolean isoOnly = options.has(ReadOptions.Rule.INFER_ISO_DATES)
                && options.spelling().dateOrder() == null;
        if (times && (!isoOnly || profile.all(Shape.DATE) || profile.all(Shape.TIMESTAMP))) {
            return Binding.of(
                    field(column, profile.any(Shape.CLOCK) ? ValueType.TIMESTAMP : ValueType.DATE),
                    Bounds.exact(0, profile.any(Shape.MICROSECONDS) ? 6 : 3));
        }
        if (times) {
            return text(
                    column,
                    profile.first(),
                    "looks like a date but is not written as 2024-01-31 or 2024-01-31 23:59:59");
        }
        for (Shape shape : known == null
                ? List.of(Shape.POINT_NUMBER, Shape.COMMA_NUMBER, Shape.ANY_TIME, Shape.BOOLEAN)
                : List.<Shape>of()) {
            if (profile.oddOneOut(shape).orElse(null) instanceof Cell odd) {
                return text(
                        column,
                        odd,
                        "is not %s like other values"
                                .formatted(
                                        shape == Shape.BOOLEAN
                                                ? "true or false"
                                                : shape == Shape.ANY_TIME ? "a date" : "a number"));
            }
        }
        if (known == null
                && (profile.all(Shape.POINT_NUMBER) ? !profile.symbols().isEmpty() : profile.all(Shape.COMMA_NUMBER))) {
            return text(
                    column,
                    profile.first(),
                    "looks like a number, but the column's marks or signs leave its meaning open");
        }
        warn(column, profile.padded(), "has spaces around it, which are kept");
        return Binding.of(field(column, ValueType.STRING));
    }

    private Binding text(int column, @Nullable Cell cell, String why) {
        warn(
                column,
                cell,
                why + ", so the column is text. To choose its type, set "
                        + options.advice().types());
        return Binding.of(field(column, ValueType.STRING));
    }

    private Optional<Binding> declared(int column) {
        return hints.declared().apply(headings.get(column).name());
    }

    private Field field(int column, ValueType type) {
        return new Field(headings.get(column).name(), type, hints.format(), hints.zone(), null);
    }

    private void warn(int column, @Nullable Cell cell, String warning) {
        if (cell != null) {
            notes.add(
                    "type " + column,
                    () -> "%s: line %d, column %s: %s %s"
                            .formatted(
                                    file, cell.line(), headings.get(column).name(), Notes.quote(cell.text()), warning));
        }
    }
}
