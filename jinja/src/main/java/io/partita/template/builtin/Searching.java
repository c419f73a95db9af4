package io.partita.template.builtin;

import io.partita.base.PartitaException;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.Sequences;
import io.partita.template.value.Text;
import io.partita.template.value.TextBuilder;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.BiPredicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The string methods that look for a substring: finding, counting, replacing and splitting. */
final class Searching {
    private Searching() {}

    static boolean hasAffix(String text, Arguments.Bound given, BiPredicate<String, String> test) {
        String window = window(text, given);
        List<?> candidates = given.get("sub") instanceof Tuple tuple ? tuple : List.of(given.string("sub"));
        for (Object candidate : candidates) {
            if (!(candidate instanceof String affix)) {
                throw given.wrongType("sub", "a string or a tuple of strings");
            }
            Limits.spend(1);
            Limits.copy(affix.length());
            if (window != null && test.test(window, affix)) {
                return true;
            }
        }
        return false;
    }

    static long find(String text, Arguments.Bound given, ToIntBiFunction<String, String> search) {
        String wanted = given.string("sub");
        String window = window(text, given);
        if (window == null) {
            return -1;
        }
        int found = search.applyAsInt(window, wanted);
        return found < 0 ? -1 : start(text, given) + window.codePointCount(0, found);
    }

    static int first(String text, String wanted) {
        return Text.indexOf(text, wanted, 0);
    }

    static int last(String text, String wanted) {
        int fromEnd = Text.indexOf(reverse(text), reverse(wanted), 0);
        return fromEnd < 0 ? -1 : text.length() - fromEnd - wanted.length();
    }

    static long index(String text, Arguments.Bound given, ToIntBiFunction<String, String> search) {
        long index = find(text, given, search);
        if (index < 0) {
            throw new PartitaException("the substring " + Values.repr(given.get("sub")) + " was not found");
        }
        return index;
    }

    static long count(String text, Arguments.Bound given) {
        String wanted = given.string("sub");
        String window = window(text, given);
        return window == null ? 0 : separators(window, wanted, -1).count();
    }

    static String replace(String text, String old, String replacement, long count) {
        TextBuilder replaced = new TextBuilder();
        int start = 0;
        for (PrimitiveIterator.OfInt found = separators(text, old, count).iterator(); found.hasNext(); ) {
            int end = found.nextInt();
            replaced.append(text, start, end).append(replacement);
            start = end + old.length();
        }
        return replaced.append(text, start, text.length()).toString();
    }

    static List<@Nullable Object> split(String text, Arguments.Bound given) {
        return Values.elements(split(text, given.optionalString("sep"), given.integer("maxsplit", -1)));
    }

    static List<@Nullable Object> splitFromEnd(String text, Arguments.Bound given) {
        String separator = given.optionalString("sep");
        List<String> mirrored =
                split(reverse(text), separator == null ? null : reverse(separator), given.integer("maxsplit", -1));
        return Values.elements(
                mirrored.reversed().stream().map(Searching::reverse).toList());
    }

    static Tuple partition(String text, String separator) {
        List<String> parts = split(text, separator, 1);
        return parts.size() == 1
                ? Tuple.of(text, "", "")
                : Tuple.of(Limits.hold(parts.get(0)), separator, Limits.hold(parts.get(1)));
    }

    static Tuple partitionFromEnd(String text, String separator) {
        List<String> parts = split(reverse(text), reverse(separator), 1);
        return parts.size() == 1
                ? Tuple.of("", "", text)
                : Tuple.of(Limits.hold(reverse(parts.get(1))), separator, Limits.hold(reverse(parts.get(0))));
    }

    static String reverse(String text) {
        Limits.read(text.length());
        return new StringBuilder(text).reverse().toString();
    }

    private static List<String> split(String text, @Nullable String separator, long limit) {
        if (separator == null) {
            return words(text, limit);
        }
        if (separator.isEmpty()) {
            throw new PartitaException("the separator cannot be empty");
        }
        return pieces(text, separator, limit);
    }

    /** The text around the first {@code limit} separators, or all if negative. */
    static List<String> pieces(String text, String separator, long limit) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (PrimitiveIterator.OfInt found = separators(text, separator, limit).iterator(); found.hasNext(); ) {
            int end = found.nextInt();
            pieces.add(text.substring(start, end));
            Limits.checkSize(pieces.size());
            start = end + separator.length();
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    /** Where the first {@code limit} separators start, or all if negative. An empty one is between characters. */
    private static IntStream separators(String text, String separator, long limit) {
        Limits.spend(2);
        return IntStream.iterate(Text.indexOf(text, separator, 0), found -> found >= 0, found -> {
                    Limits.spend(1);
                    if (separator.isEmpty()) {
                        return found < text.length() ? text.offsetByCodePoints(found, 1) : -1;
                    }
                    return Text.indexOf(text, separator, found + separator.length());
                })
                .limit(limit < 0 ? Long.MAX_VALUE : limit);
    }

    private static List<String> words(String text, long limit) {
        Limits.visit(text.length());
        List<String> words = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && !Text.isSpace(text.charAt(end))) {
                end++;
            }
            if (end > start) {
                end = words.size() == limit ? text.length() : end;
                words.add(text.substring(start, end));
                Limits.checkSize(words.size());
            }
            start = end + 1;
        }
        return words;
    }

    /** The part between the {@code start} and {@code end} arguments, or null if they cross. */
    private static @Nullable String window(String text, Arguments.Bound given) {
        int length = Text.length(text);
        long start = start(text, given);
        int end = Math.clamp(Sequences.position(given.integer("end", length), length), 0, length);
        if (start == 0 && end == length) {
            return text;
        }
        Limits.read(2L * text.length());
        return start > end
                ? null
                : text.substring(text.offsetByCodePoints(0, (int) start), text.offsetByCodePoints(0, end));
    }

    private static long start(String text, Arguments.Bound given) {
        return Math.max(0, Sequences.position(given.integer("start", 0), Text.length(text)));
    }
}
