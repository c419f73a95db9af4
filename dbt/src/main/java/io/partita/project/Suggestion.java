package io.partita.project;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that a mistyped one was probably meant to be. */
public final class Suggestion {
    private Suggestion() {}

    /** A sentence, with a leading space, that offers the closest name; empty when none is close. */
    public static String among(Collection<String> names, String typed) {
        return closest(names, typed)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    static Optional<String> closest(Collection<String> names, String typed) {
        DamerauLevenshteinDistance bounded = new DamerauLevenshteinDistance(Math.max(1, typed.length() / 3));
        ToIntFunction<String> edits =
                name -> bounded.apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        // The distance is negative beyond the bound.
        return names.stream()
                .filter(name -> !name.equals(typed) && edits.applyAsInt(name) >= 0)
                .min(Comparator.comparingInt(edits).thenComparing(Comparator.naturalOrder()));
    }
}
