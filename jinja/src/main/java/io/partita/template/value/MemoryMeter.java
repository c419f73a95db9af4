package io.partita.template.value;

import com.google.common.collect.MapMaker;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the memory of the values that a rendering still uses. Those that it has dropped do not count, since a
 * template that builds a text piece by piece makes far more than it keeps.
 *
 * <p>Every large value is tracked by a weak reference. Small ones are sampled, with a chance in proportion to their
 * size, and each sample counts as {@link #GRAIN} bytes.
 */
final class MemoryMeter {
    private static final int MAX_MEGABYTES = 128;
    private static final long MAX_BYTES = (long) MAX_MEGABYTES << 20;
    private static final int GRAIN = 4096;

    private @Nullable Map<Object, Long> tracked;
    private long estimate;
    private long nextCount = MAX_BYTES;

    void note(Object value) {
        long size = sizeOf(value);
        if (size == 0 || (size < GRAIN && Math.floorMod(System.identityHashCode(value), GRAIN) >= size)) {
            return;
        }
        if (tracked == null) {
            tracked = new MapMaker().weakKeys().concurrencyLevel(1).makeMap();
        }
        long weight = Math.max(size, GRAIN);
        Long before = tracked.put(value, weight);
        estimate += before == null ? weight : weight - before;
        if (estimate > nextCount) {
            recount(tracked);
        }
    }

    private void recount(Map<Object, Long> weights) {
        estimate = sum(weights);
        if (estimate > MAX_BYTES) {
            // Only a collection tells dropped values from the others.
            System.gc();
            estimate = sum(weights);
        }
        if (estimate > MAX_BYTES) {
            throw Limits.exceeded("the template's values take", MAX_MEGABYTES, "MB of memory");
        }
        nextCount = Math.max(MAX_BYTES, estimate + MAX_BYTES / 4);
    }

    private static long sum(Map<Object, Long> weights) {
        return weights.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Without the values inside it, except that a slot allows for a number. */
    private static long sizeOf(Object value) {
        if (value instanceof String text) {
            return 48 + 2L * text.length();
        }
        if (value instanceof Boolean || value instanceof Double) {
            return 0;
        }
        if (value instanceof List<?> list) {
            return 64 + 16L * list.size();
        }
        return switch (value) {
            case Map<?, ?> map -> 128 + 64L * map.size();
            case Set<?> set -> 128 + 64L * set.size();
            case StringBuilder text -> 48 + 2L * text.capacity();
            case Undefined undefined -> sizeOf(undefined.reason());
            case BigInteger number -> 64 + number.bitLength() / Byte.SIZE;
            default -> 192;
        };
    }
}
