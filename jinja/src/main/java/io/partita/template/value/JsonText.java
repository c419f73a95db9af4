package io.partita.template.value;

import io.partita.base.PartitaException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code json.dumps}, which writes ASCII only.
 *
 * @param indent the text that indents one level, or null to write one line
 */
public record JsonText(boolean sortKeys, @Nullable String indent) {
    public String of(@Nullable Object value) {
        TextBuilder out = new TextBuilder();
        write(out, value, 0);
        return out.toString();
    }

    private void write(TextBuilder out, @Nullable Object value, int depth) {
        Limits.spend(1);
        switch (value) {
            case String text -> quote(out, text);
            case List<?> list -> writeAll(out, list, "[]", depth);
            case Map<?, ?> map -> writeAll(out, entries(map), "{}", depth);
            case Map.Entry<?, ?> entry -> {
                quote(out, entry.getKey() instanceof String key ? key : scalar(entry.getKey()));
                write(out.append(": "), entry.getValue(), depth);
            }
            case null, default -> out.append(scalar(value));
        }
    }

    private List<Map.Entry<?, ?>> entries(Map<?, ?> map) {
        List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
        if (sortKeys) {
            entries.sort((left, right) -> PyComparison.order(left.getKey(), right.getKey()));
        }
        return entries;
    }

    private void writeAll(TextBuilder out, List<?> elements, String brackets, int depth) {
        out.append(brackets.charAt(0));
        for (int index = 0; index < elements.size(); index++) {
            out.append(index == 0 ? "" : indent == null ? ", " : ",").append(lineBreak(depth + 1));
            write(out, elements.get(index), depth + 1);
        }
        out.append(elements.isEmpty() ? "" : lineBreak(depth)).append(brackets.charAt(1));
    }

    private String lineBreak(int depth) {
        return indent == null ? "" : "\n" + Text.repeat(indent, depth);
    }

    private static String scalar(@Nullable Object value) {
        Values.requireDefined(value);
        return switch (value) {
            case null -> "null";
            case Double number when Double.isFinite(number) -> Floats.repr(number);
            case Boolean _, Double _ -> value.toString();
            case Long _, Integer _, BigInteger _ -> Values.repr(value);
            default ->
                throw new PartitaException("object of type '" + Values.typeName(value) + "' cannot be written as JSON");
        };
    }

    private static void quote(TextBuilder out, String text) {
        Limits.visit(2L * text.length());
        out.append('"');
        text.chars().forEach(character -> {
            int simple = "\"\\\n\r\t\b\f".indexOf(character);
            if (simple >= 0) {
                out.append('\\').append("\"\\nrtbf".charAt(simple));
            } else if (character < ' ' || character > '~') {
                out.append("\\u").append(HexFormat.of().toHexDigits((char) character));
            } else {
                out.append((char) character);
            }
        });
        out.append('"');
    }
}
