package io.partita.ingest;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How filters work out one value of a row. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(Term.Read.class),
    @JsonSubTypes.Type(Term.Constant.class),
    @JsonSubTypes.Type(Term.Fallback.class),
    @JsonSubTypes.Type(Term.Cast.class),
    @JsonSubTypes.Type(Term.Edited.class)
})
public sealed interface Term {
    /** A column of the files, by its position. */
    record Read(int column) implements Term {}

    /** The text is what Java prints for the value. */
    record Constant(ValueType type, String text) implements Term {
        /** Empty if the text is no value of the type. */
        public static Optional<Constant> of(ValueType type, String text) {
            try {
                return Optional.of(
                        new Constant(type, new Constant(type, text).value().toString()));
            } catch (BadValue | NumberFormatException | DateTimeException _) {
                return Optional.empty();
            }
        }

        Object value() {
            return switch (type) {
                case BOOLEAN -> ValueReader.toBoolean(text);
                case LONG -> Long.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case NUMERIC -> new BigDecimal(text);
                case STRING -> text;
                case JSON -> JsonValues.parse(text).toString();
                case TIMESTAMP, DATETIME -> Instant.parse(text);
                case DATE -> LocalDate.parse(text);
            };
        }
    }

    /** Has a constant in the place of null. */
    record Fallback(Term of, Constant constant) implements Term {}

    /**
     * A value in another type.
     *
     * @param to has the format and the zone of a time that is read from text or becomes text
     * @param day of a time whose format has no date; null for 1970-01-01
     * @param strict whether a value that cannot be cast stops the load. Otherwise it becomes null
     */
    record Cast(Term of, ValueType from, Field to, @Nullable LocalDate day, boolean strict) implements Term {
        public boolean isPossible() {
            return Typecasts.isPossible(this);
        }
    }

    /** JSON with some of its members changed. A cast among the edits is strict or not as {@link Cast} is. */
    record Edited(Term of, String name, List<JsonEdit> edits, boolean strict) implements Term {}

    /** The column of the files that it starts from; negative for a constant. */
    default int origin() {
        return switch (this) {
            case Read read -> read.column;
            case Constant _ -> -1;
            case Fallback fallback -> fallback.of.origin();
            case Cast cast -> cast.of.origin();
            case Edited edited -> edited.of.origin();
        };
    }
}
