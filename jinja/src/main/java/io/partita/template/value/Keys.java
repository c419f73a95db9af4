package io.partita.template.value;

import io.partita.base.PartitaException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Python's rules for the keys of dicts and sets: they cannot be mutable, and 1, 1.0 and True are one key. */
public final class Keys {
    private Keys() {}

    public static boolean isHashable(@Nullable Object key) {
        Limits.visit(4);
        if (key instanceof String text) {
            Limits.copy(text.length());
            return true;
        }
        if (key instanceof Tuple tuple) {
            Limits.spend(2);
            return tuple.stream().allMatch(Keys::isHashable);
        }
        return !(key instanceof Collection || key instanceof Map);
    }

    public static boolean contains(Set<?> keys, @Nullable Object key) {
        return holds(keys, stored(keys, key));
    }

    public static @Nullable Object get(Map<?, ?> map, @Nullable Object key, @Nullable Object fallback) {
        Object stored = stored(map.keySet(), key);
        return holds(map.keySet(), stored) ? map.get(stored) : fallback;
    }

    public static void put(Map<@Nullable Object, @Nullable Object> map, @Nullable Object key, @Nullable Object value) {
        Limits.spend(1);
        map.put(Limits.hold(stored(map.keySet(), key)), Limits.hold(value));
        Limits.grown(map, map.size());
    }

    /** Adds the key, and tells whether it was new. */
    public static boolean add(Set<@Nullable Object> set, @Nullable Object key) {
        Limits.spend(1);
        boolean added = set.add(Limits.hold(stored(set, key)));
        Limits.grown(set, set.size());
        return added;
    }

    /** The set's own key that equals the given one, or else the given one. */
    public static @Nullable Object stored(Set<?> keys, @Nullable Object key) {
        if (!isHashable(key)) {
            throw new PartitaException("a " + Values.typeName(key) + " cannot be a key, because it can change");
        }
        if (key instanceof Undefined) {
            return Undefined.ABSENT;
        }
        if (key == null || !Numbers.isNumber(key) || holds(keys, key)) {
            return key;
        }
        Limits.spend(3);
        double approximate = key instanceof Number number ? number.doubleValue() : Numbers.toDouble(key);
        long whole = key instanceof Number number ? number.longValue() : (long) approximate;
        for (Object candidate : List.<Object>of(whole, approximate, approximate != 0, BigDecimal.valueOf(whole))) {
            if (holds(keys, candidate) && PyComparison.equal(key, candidate)) {
                return candidate;
            }
        }
        return key;
    }

    /** The host's sets may refuse to be asked about null, and its sorted ones about keys of another type. */
    private static boolean holds(Set<?> keys, @Nullable Object key) {
        if (key == null || (keys instanceof SortedSet && !(key instanceof String))) {
            Limits.visit(4L * keys.size());
            return keys.stream().anyMatch(candidate -> Objects.equals(candidate, key));
        }
        return keys.contains(key);
    }
}
