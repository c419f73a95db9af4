package io.partita.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The changes of type of Embulk's typecast filter. Each throws {@link BadValue} for a value that has no such form. */
final class Typecasts {
    private static final String USUAL_FORMAT = "%Y-%m-%d %H:%M:%S.%N %z";

    private Typecasts() {}

    static boolean isPossible(Term.Cast cast) {
        return cast.from() == ValueType.STRING || ofValues(cast) != null;
    }

    /** Takes a way to make the reader of times that are text. */
    static UnaryOperator<Object> of(Term.Cast cast, Function<Field, Times> times) {
        Field to = cast.to();
        if (cast.from() != ValueType.STRING) {
            return requireNonNull(ofValues(cast));
        }
        if (to.type() != ValueType.TIMESTAMP) {
            return value -> ofText((String) value, to.type());
        }
        // A later directive overrules an earlier one, so the day counts only where the format has none.
        String day = cast.day() == null || to.format() == null ? "" : cast.day() + " ";
        Times reader =
                times.apply(day.isEmpty() ? to : new Field(to.name(), to.type(), "%F " + to.format(), to.zone(), null));
        return value -> reader.read(day + ((String) value).strip());
    }

    /** Numbers are read as Java reads them: what is left of 1,234 depends on a file's habits, which a filter cannot see. */
    static Object ofText(String text, ValueType to) {
        try {
            return to == ValueType.STRING ? text : new Term.Constant(to, text.strip()).value();
        } catch (NumberFormatException _) {
            throw new BadValue("is not a " + to);
        }
    }

    private static @Nullable UnaryOperator<Object> ofValues(Term.Cast cast) {
        Field to = cast.to();
        if (cast.from() == ValueType.BOOLEAN && to.type() == ValueType.LONG) {
            return value -> (Boolean) value ? 1L : 0L;
        }
        return Conversion.of(new Binding(
                Field.of(to.name(), cast.from()),
                to.type(),
                Bounds.widest(to.type()),
                false,
                requireNonNullElse(to.format(), USUAL_FORMAT),
                to.zone(),
                null));
    }
}
