package io.partita.template;

import io.partita.template.value.TextBuilder;
import io.partita.template.value.Values;
import org.jspecify.annotations.Nullable;

/** Collects what a block prints, and remembers the value if it printed exactly one. */
final class Printout {
    private final TextBuilder text = new TextBuilder();
    private @Nullable Object first;
    private int count;

    void print(@Nullable Object value) {
        if (count == 0) {
            first = value;
        }
        count++;
        text.append(Values.str(value));
    }

    String text() {
        return text.toString();
    }

    /** The only value printed, or else all of them as text. */
    @Nullable
    Object value() {
        return count == 1 ? first : text();
    }
}
