package io.partita.template.value;

import io.partita.base.PartitaException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Python's {@code repr}. */
final class Repr {
    private final TextBuilder out = new TextBuilder();
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private Repr() {}

    static String of(@Nullable Object value) {
        if (value instanceof Long number) {
            return number.toString();
        }
        Repr repr = new Repr();
        repr.write(value);
        return repr.out.toString();
    }

    static boolean isPrintable(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SPACE_SEPARATOR -> character == ' ';
            default -> true;
        };
    }

    private void write(@Nullable Object value) {
        Limits.spend(1);
        switch (value) {
            case null -> out.append("None");
            case Boolean flag -> out.append(flag ? "True" : "False");
            case String text -> writeString(text);
            case Double number -> out.append(Floats.repr(number));
            case BigDecimal decimal ->
                out.append("Decimal('").append(decimal.toString()).append("')");
            case BigInteger number -> out.append(Numbers.narrow(number).toString());
            case Number number -> out.append(number.toString());
            case Undefined _ -> out.append("Undefined");
            case TemplateObject object -> out.append(object.repr());
            case Tuple tuple -> writeAll(tuple, "(", tuple.size() == 1 ? ",)" : ")");
            case List<?> list -> writeAll(list, "[", "]");
            case Set<?> set when set.isEmpty() -> out.append("set()");
            case Set<?> set -> writeAll(set, "{", "}");
            case Map<?, ?> map -> writeAll(map.entrySet(), "{", "}");
            case Map.Entry<?, ?> entry -> {
                write(entry.getKey());
                out.append(": ");
                write(entry.getValue());
            }
            case TemplateFunction _ -> throw new PartitaException("a function cannot be printed; call it with ()");
            default -> throw new PartitaException("this kind of object cannot be printed");
        }
    }

    private void writeAll(Collection<?> elements, String opener, String closer) {
        out.append(opener);
        // A collection that holds itself is recognised by identity, never by equals.
        Object identity = elements;
        if (open.add(identity)) {
            String separator = "";
            for (Object element : elements) {
                out.append(separator);
                write(element);
                separator = ", ";
            }
            open.remove(identity);
        } else {
            out.append("...");
        }
        out.append(closer);
    }

    private void writeString(String text) {
        Limits.visit(2L * text.length());
        char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
        out.append(quote);
        text.codePoints().forEach(character -> {
            if (character == quote || character == '\\') {
                out.append('\\').append((char) character);
            } else if (isPrintable(character)) {
                out.append(Character.toString(character));
            } else {
                out.append(escape(character));
            }
        });
        out.append(quote);
    }

    private static String escape(int character) {
        Limits.spend(5);
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default ->
                character <= 0xff
                        ? "\\x%02x".formatted(character)
                        : character <= 0xffff ? "\\u%04x".formatted(character) : "\\U%08x".formatted(character);
        };
    }
}
