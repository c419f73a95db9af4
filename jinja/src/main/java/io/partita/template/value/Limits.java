package io.partita.template.value;

import io.partita.base.ErrorCode;
import io.partita.base.MeteredText;
import io.partita.base.PartitaException;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * What one rendering may spend, including the macros and templates it calls through the host. The limits count work,
 * not time, so a template fails or passes alike on every machine. A step is about the work of one expression, and an
 * operation whose work grows with its values pays as it goes. Outside a rendering, work is free.
 */
public final class Limits {
    public static final long MAX_STEPS = 20_000_000;
    public static final int MAX_CALL_DEPTH = 200;
    public static final int MAX_CHARACTERS = 16_000_000;
    public static final int MAX_ELEMENTS = 1_000_000;
    public static final int MAX_RANGE = 100_000;
    public static final int MAX_INTEGER_BITS = 16_384;

    private static final int TICKS_PER_STEP = 128;
    private static final int TICKS_PER_VISIT = 16;
    private static final int TICKS_PER_READ = 4;
    private static final int GROWTH_BETWEEN_COUNTS = 32;

    /** Not a scoped value: this is read for every element, and those are several times slower to read. */
    private static final ThreadLocal<@Nullable Limits> CURRENT = new ThreadLocal<>();

    private final MemoryMeter memory = new MemoryMeter();
    private long ticks;
    private int depth;

    private Limits() {}

    /** Runs one level deeper in the current rendering, or starts a new one. */
    public static void enter(Runnable work) {
        Limits limits = CURRENT.get();
        if (limits == null) {
            CURRENT.set(new Limits());
            try {
                work.run();
            } finally {
                CURRENT.remove();
            }
            return;
        }
        if (limits.depth == MAX_CALL_DEPTH) {
            throw exceeded("macros call each other", MAX_CALL_DEPTH, "levels deep; look for endless recursion");
        }
        limits.depth++;
        try {
            work.run();
        } finally {
            limits.depth--;
        }
    }

    /** Lets the current rendering take so many more steps, for work that grows with something the host has given it. */
    public static void allow(long steps) {
        if (CURRENT.get() instanceof Limits limits) {
            limits.ticks -= steps * TICKS_PER_STEP;
        }
    }

    /** Pays for whole steps. Every payment ends the rendering if its thread has been interrupted. */
    public static void spend(long steps) {
        pay(steps, TICKS_PER_STEP);
    }

    /** Pays for a look at each of some elements, or for a decision about each of some characters. */
    public static void visit(long count) {
        pay(count, TICKS_PER_VISIT);
    }

    /** Pays for running through characters, as a search does. */
    public static void read(long characters) {
        pay(characters, TICKS_PER_READ);
    }

    /** The text for a pattern to search, which pays for each character that the pattern reads. */
    public static CharSequence metered(String text) {
        return new MeteredText(text, () -> visit(3));
    }

    /** Pays for moving or comparing characters or elements in bulk. */
    public static void copy(long count) {
        pay(count, 1);
    }

    private static void pay(long count, int ticksEach) {
        Limits limits = CURRENT.get();
        if (limits == null || count <= 0) {
            return;
        }
        limits.ticks += Math.min(count, MAX_STEPS * TICKS_PER_STEP) * ticksEach;
        if (limits.ticks >= MAX_STEPS * TICKS_PER_STEP) {
            throw exceeded(
                    "rendering takes", MAX_STEPS, "steps; look for an endless loop, or for large values in a loop");
        }
        if (Thread.currentThread().isInterrupted()) {
            CancellationException cancelled = new CancellationException("The rendering was interrupted");
            cancelled.initCause(new InterruptedException());
            throw cancelled;
        }
    }

    /** Counts the memory of a value that was just made or stored, for as long as it is in use. */
    public static <T extends @Nullable Object> T hold(T value) {
        if (value != null && !(value instanceof Long) && CURRENT.get() instanceof Limits limits) {
            limits.memory.note(value);
        }
        return value;
    }

    /** Checks a list, dict or set that has gained an element, and now and then counts its memory again. */
    public static void grown(Object collection, int size) {
        checkSize(size);
        if (size == 1 || size % GROWTH_BETWEEN_COUNTS == 0) {
            hold(collection);
        }
    }

    /** Pays for a value that was just computed: for its memory, and for its length if it is a string. */
    public static @Nullable Object charge(@Nullable Object value) {
        if (value instanceof String text) {
            checkLength(text.length());
            copy(text.length());
        }
        return hold(value);
    }

    public static void checkLength(long characters) {
        if (characters > MAX_CHARACTERS) {
            throw exceeded("the text has", MAX_CHARACTERS, "characters");
        }
    }

    public static void checkSize(long elements) {
        if (elements > MAX_ELEMENTS) {
            throw exceeded("the list has", MAX_ELEMENTS, "elements");
        }
    }

    public static void checkBits(double bits) {
        if (bits > MAX_INTEGER_BITS) {
            throw exceeded("the integer has", MAX_INTEGER_BITS, "bits");
        }
    }

    public static PartitaException exceeded(String subject, long limit, String unit) {
        return new PartitaException(
                ErrorCode.LIMIT_EXCEEDED,
                String.format(Locale.ROOT, "%s more than the limit of %,d %s", subject, limit, unit));
    }

    /** For a stack overflow, which is the template's fault like any stated limit. */
    public static PartitaException tooDeep() {
        return new PartitaException(ErrorCode.LIMIT_EXCEEDED, "values, calls or patterns are nested too deeply");
    }
}
