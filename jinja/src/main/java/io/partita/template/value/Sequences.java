package io.partita.template.value;

import io.partita.base.PartitaException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Indexing, slicing and joining of strings, lists and tuples. */
public final class Sequences {
    private Sequences() {}

    /** The element at an index that may count from the end, or {@link Undefined#ABSENT}. */
    public static @Nullable Object at(List<?> list, @Nullable Object index) {
        if (!Numbers.isInteger(index)) {
            return Undefined.ABSENT;
        }
        long position = position(Numbers.toIndex(index), list.size());
        return position >= 0 && position < list.size() ? list.get((int) position) : Undefined.ABSENT;
    }

    /** An index that may count from the end, as one that counts from the start. */
    public static long position(long index, int size) {
        return index < 0 ? index + size : index;
    }

    public static Object slice(
            @Nullable Object value, @Nullable Object start, @Nullable Object stop, @Nullable Object step) {
        Values.requireDefined(value);
        if (value instanceof String text) {
            return sliceOfText(text, start, stop, step);
        }
        boolean sliceable = value instanceof List
                || (value instanceof TemplateObject && !(value instanceof Generator) && Values.isIterable(value));
        if (!sliceable) {
            throw new PartitaException("'" + Values.typeName(value) + "' object cannot be sliced");
        }
        List<?> list = value instanceof List<?> direct ? direct : Values.elements(value);
        Positions positions = positions(list.size(), start, stop, step);
        Limits.visit(positions.count());
        List<@Nullable Object> chosen = new ArrayList<>(positions.count());
        for (int index = 0; index < positions.count(); index++) {
            chosen.add(list.get(positions.get(index)));
        }
        return like(list, chosen);
    }

    /** The character at an index that may count from the end, or {@link Undefined#ABSENT}. */
    public static Object characterAt(String text, @Nullable Object index) {
        int length = Text.length(text);
        long position = position(Numbers.toIndex(index), length);
        return position >= 0 && position < length ? sliceOfText(text, position, position + 1, null) : Undefined.ABSENT;
    }

    private static String sliceOfText(
            String text, @Nullable Object start, @Nullable Object stop, @Nullable Object step) {
        int length = Text.length(text);
        Positions positions = positions(length, start, stop, step);
        if (positions.stride() == 1 && length == text.length()) {
            return text.substring(positions.get(0), positions.get(positions.count()));
        }
        Limits.visit(text.length());
        int[] characters = text.codePoints().toArray();
        StringBuilder chosen = new StringBuilder();
        for (int index = 0; index < positions.count(); index++) {
            chosen.appendCodePoint(characters[positions.get(index)]);
        }
        return chosen.toString();
    }

    private record Positions(long from, long stride, int count) {
        int get(int index) {
            return (int) (from + index * stride);
        }
    }

    private static Positions positions(int size, @Nullable Object start, @Nullable Object stop, @Nullable Object step) {
        long stride = step == null ? 1 : Numbers.toIndex(step);
        if (stride == 0) {
            throw new PartitaException("the step of a slice cannot be zero");
        }
        long lowest = stride > 0 ? 0 : -1;
        long highest = lowest + size;
        long from = start == null
                ? (stride > 0 ? lowest : highest)
                : Math.clamp(position(Numbers.toIndex(start), size), lowest, highest);
        long to = stop == null
                ? (stride > 0 ? highest : lowest)
                : Math.clamp(position(Numbers.toIndex(stop), size), lowest, highest);
        return new Positions(from, stride, Math.clamp(Math.ceilDiv(to - from, stride), 0, size));
    }

    static List<@Nullable Object> concatenate(List<?> left, List<?> right) {
        Limits.checkSize((long) left.size() + right.size());
        List<@Nullable Object> joined = new ArrayList<>(left);
        joined.addAll(right);
        return like(left, joined);
    }

    static List<@Nullable Object> repeat(List<?> list, long count) {
        Limits.checkSize(list.size() * count);
        List<@Nullable Object> repeated = new ArrayList<>();
        while (repeated.size() < list.size() * count) {
            Limits.visit(2);
            repeated.addAll(list);
        }
        return like(list, repeated);
    }

    private static List<@Nullable Object> like(List<?> model, List<@Nullable Object> elements) {
        Limits.read(3L * elements.size());
        return model instanceof Tuple ? Tuple.copyOf(elements) : Limits.hold(elements);
    }
}
