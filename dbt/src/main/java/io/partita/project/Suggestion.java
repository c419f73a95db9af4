package io.partita.project;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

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
        int allowed = Math.max(1, typed.length() / 3);
        return names.stream()
                .filter(name -> !name.equals(typed)
                        && Math.abs(name.length() - typed.length()) <= allowed
                        && distance(typed, name) <= allowed)
                .min(Comparator.comparingInt((String name) -> distance(typed, name))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** The number of insertions, deletions, substitutions and swaps between two words, whatever their case. */
    private static int distance(String typed, String name) {
        char[] from = typed.toLowerCase(Locale.ROOT).toCharArray();
        char[] to = name.toLowerCase(Locale.ROOT).toCharArray();
        int[][] edits = new int[from.length + 1][to.length + 1];
        for (int i = 0; i <= from.length; i++) {
            for (int j = 0; j <= to.length; j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int substituted = edits[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
                edits[i][j] = Math.min(substituted, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length][to.length];
    }
}
