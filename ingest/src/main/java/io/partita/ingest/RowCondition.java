package io.partita.ingest;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a row must meet to be loaded. As in Embulk, and unlike in SQL, it is never unknown: a null differs from every value. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(RowCondition.All.class), @JsonSubTypes.Type(RowCondition.Any.class),
            @JsonSubTypes.Type(RowCondition.Not.class),
    @JsonSubTypes.Type(RowCondition.IsNull.class), @JsonSubTypes.Type(RowCondition.Compares.class),
            @JsonSubTypes.Type(RowCondition.Matches.class)
})
public sealed interface RowCondition {
    record All(List<RowCondition> parts) implements RowCondition {}

    record Any(List<RowCondition> parts) implements RowCondition {}

    record Not(RowCondition of) implements RowCondition {}

    record IsNull(Term of) implements RowCondition {}

    /** Both sides are numbers, both are times, or both have the same type. */
    record Compares(Term left, Operator operator, Term right) implements RowCondition {}

    /** Holds if a pattern of Java's is found in the text. The place is where the pattern was written. */
    record Matches(Term of, String pattern, String place) implements RowCondition {}

    enum Operator {
        EQUAL,
        UNEQUAL,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        START_WITH,
        END_WITH,
        INCLUDE;

        public boolean accepts(ValueType type) {
            return switch (this) {
                case EQUAL, UNEQUAL -> type != ValueType.JSON;
                case LESS, AT_MOST, GREATER, AT_LEAST -> type != ValueType.JSON && type != ValueType.BOOLEAN;
                case START_WITH, END_WITH, INCLUDE -> type == ValueType.STRING;
            };
        }

        boolean holds(@Nullable Object left, @Nullable Object right) {
            if (left == null || right == null || isNaN(left) || isNaN(right)) {
                return this == UNEQUAL;
            }
            return switch (this) {
                case EQUAL -> order(left, right) == 0;
                case UNEQUAL -> order(left, right) != 0;
                case LESS -> order(left, right) < 0;
                case AT_MOST -> order(left, right) <= 0;
                case GREATER -> order(left, right) > 0;
                case AT_LEAST -> order(left, right) >= 0;
                case START_WITH -> ((String) left).startsWith((String) right);
                case END_WITH -> ((String) left).endsWith((String) right);
                case INCLUDE -> ((String) left).contains((String) right);
            };
        }

        private static boolean isNaN(Object value) {
            return value instanceof Double real && real.isNaN();
        }

        private static int order(Object left, Object right) {
            return switch (left) {
                case String text -> text.compareTo((String) right);
                case Boolean flag -> flag.compareTo((Boolean) right);
                case Long whole when right instanceof Long other -> whole.compareTo(other);
                // Adding zero makes -0.0 equal to 0.0.
                case Double real -> Double.compare(real + 0.0, (Double) right + 0.0);
                case Number _ -> new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
                default -> instant(left).compareTo(instant(right));
            };
        }

        private static Instant instant(Object time) {
            return time instanceof LocalDate day ? day.atStartOfDay().toInstant(ZoneOffset.UTC) : (Instant) time;
        }
    }
}
