package io.partita.template.value;

import org.jspecify.annotations.Nullable;

/** Builds a text within the {@link Limits}, so that one which is too long is refused before it is made. */
public final class TextBuilder implements Appendable {
    private final StringBuilder text = new StringBuilder();

    @Override
    public TextBuilder append(@Nullable CharSequence part) {
        String added = String.valueOf(part);
        Limits.checkLength((long) text.length() + added.length());
        Limits.copy(16L + added.length());
        int capacity = text.capacity();
        if (text.append(added).capacity() > capacity) {
            Limits.hold(text);
        }
        return this;
    }

    @Override
    public TextBuilder append(@Nullable CharSequence part, int start, int end) {
        return append(String.valueOf(part).substring(start, end));
    }

    @Override
    public TextBuilder append(char character) {
        return append(String.valueOf(character));
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
