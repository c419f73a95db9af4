package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Keys;
import io.partita.template.value.Limits;
import io.partita.template.value.PyComparison;
import io.partita.template.value.Text;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Python's {@code pprint}: dicts are sorted by key, and a collection too long for a line gets one per element. */
final class PrettyPrinter {
    private static final int WIDTH = 80;

    private PrettyPrinter() {}

    static String print(@Nullable Object value) {
        return layout(sorted(value), 0, 0);
    }

    private static @Nullable Object sorted(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> keys = Values.elements(map);
            keys.sort(PyComparison::order);
            Map<@Nullable Object, @Nullable Object> sorted = new LinkedHashMap<>();
            keys.forEach(key -> Keys.put(sorted, key, sorted(map.get(key))));
            return sorted;
        }
        if (value instanceof List) {
            List<@Nullable Object> elements = Values.elements(value);
            elements.replaceAll(PrettyPrinter::sorted);
            return value instanceof Tuple ? Tuple.copyOf(elements) : elements;
        }
        return value;
    }

    /** {@code reserved} is the room that closing brackets will take on the last line. */
    private static String layout(@Nullable Object value, int column, int reserved) {
        String flat = Limits.hold(Values.repr(value));
        if (Text.length(flat) <= WIDTH - column - reserved) {
            return flat;
        }
        if (value instanceof String text && Text.strip(text).chars().anyMatch(Text::isSpace)) {
            throw new PartitaException("pprint cannot wrap a string that is longer than a line; use '| tojson'");
        }
        if (!(value instanceof Map || value instanceof List)) {
            return flat;
        }
        List<@Nullable Object> elements = Values.elements(value);
        String closer = value instanceof Tuple && elements.size() == 1 ? ",)" : flat.substring(flat.length() - 1);
        List<String> lines = new ArrayList<>();
        for (Object element : elements) {
            String label = value instanceof Map ? Values.repr(element) + ": " : "";
            Object shown = value instanceof Map<?, ?> map ? map.get(element) : element;
            int after = lines.size() == elements.size() - 1 ? reserved + closer.length() : 1;
            lines.add(Limits.hold(label + layout(shown, column + 1 + Text.length(label), after)));
        }
        return flat.charAt(0) + Text.join(",\n" + " ".repeat(column + 1), lines.stream()) + closer;
    }
}
