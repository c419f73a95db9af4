package io.partita.template.value;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's tuple: a list that cannot change, and that prints in round brackets. */
public final class Tuple extends AbstractList<@Nullable Object> {
    private final List<@Nullable Object> values;
    private final List<String> fieldNames;

    private Tuple(Collection<? extends @Nullable Object> values, List<String> fieldNames) {
        Limits.read(values.size());
        this.values = new ArrayList<>(values);
        this.fieldNames = fieldNames;
    }

    public static Tuple of(@Nullable Object... values) {
        return copyOf(Arrays.<@Nullable Object>asList(values));
    }

    public static Tuple copyOf(Collection<? extends @Nullable Object> values) {
        return Limits.hold(new Tuple(values, List.of()));
    }

    /** The same values, which can also be read as attributes with these names. */
    public Tuple withFields(String... names) {
        return new Tuple(values, List.of(names));
    }

    /** The value of a named field, or {@link Undefined#ABSENT}. */
    public @Nullable Object field(String name) {
        int index = fieldNames.indexOf(name);
        return index < 0 ? Undefined.ABSENT : values.get(index);
    }

    @Override
    public @Nullable Object get(int index) {
        return values.get(index);
    }

    @Override
    public int size() {
        return values.size();
    }
}
