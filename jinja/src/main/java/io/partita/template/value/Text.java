package io.partita.template.value;

import java.util.Iterator;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Python's view of strings: its whitespace, and positions counted in code points. */
public final class Text {
    private static final Pattern LINE =
            Pattern.compile("([^\\n\\r\\x0b\\f\\x1c-\\x1e\\x85\\u2028\\u2029]*+)(\\r\\n|(?s:.)|\\z)");

    /** Java changes the case of some letters in time that grows with the square of the text's length. */
    private static final Pattern CHUNK = Pattern.compile("(?s).{1,200}+\\S{0,200}+");

    private static final int SEARCHED_AT_ONCE = 16;

    private Text() {}

    public static boolean isSpace(int character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == 0x85;
    }

    public static int length(String text) {
        Limits.copy(text.length());
        return text.codePointCount(0, text.length());
    }

    public static String strip(String text) {
        return stripStart(stripEnd(text, Text::isSpace), Text::isSpace);
    }

    public static String stripStart(String text, IntPredicate unwanted) {
        int start = 0;
        while (start < text.length() && unwanted.test(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        Limits.visit(2L * start);
        return text.substring(start);
    }

    public static String stripEnd(String text, IntPredicate unwanted) {
        int end = text.length();
        while (end > 0 && unwanted.test(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        Limits.visit(2L * (text.length() - end));
        return text.substring(0, end);
    }

    /** The first {@code count} code points. */
    public static String head(String text, long count) {
        return count >= length(text) ? text : text.substring(0, text.offsetByCodePoints(0, (int) Math.max(0, count)));
    }

    public static String repeat(String text, long count) {
        if (count <= 0 || text.isEmpty()) {
            return "";
        }
        Limits.checkLength(Math.min(count, Integer.MAX_VALUE) * text.length());
        return text.repeat((int) count);
    }

    /** Joins the parts, each of which is made only when the text so far is within the limit. */
    public static String join(String separator, Stream<String> parts) {
        TextBuilder joined = new TextBuilder();
        for (Iterator<String> next = parts.iterator(); next.hasNext(); ) {
            Limits.spend(1);
            joined.append(next.next()).append(next.hasNext() ? separator : "");
        }
        return joined.toString();
    }

    /** Replaces each match by the very text that the function gives. */
    public static String replaceAll(Pattern pattern, String text, Function<MatchResult, String> replacement) {
        Matcher match = pattern.matcher(Limits.metered(text));
        TextBuilder replaced = new TextBuilder();
        int start = 0;
        while (match.find()) {
            Limits.spend(5);
            replaced.append(text, start, match.start()).append(replacement.apply(match));
            start = match.end();
        }
        return replaced.append(text, start, text.length()).toString();
    }

    /** As {@link String#indexOf(String, int)}, paying for each place that it has to compare at length. */
    public static int indexOf(String text, String wanted, int from) {
        String head = wanted.substring(0, Math.min(wanted.length(), SEARCHED_AT_ONCE));
        int start = from;
        while (true) {
            int found = text.indexOf(head, start);
            Limits.read((found < 0 ? text.length() : found) - start + SEARCHED_AT_ONCE);
            if (found < 0) {
                return -1;
            }
            Limits.copy(wanted.length());
            if (text.startsWith(wanted, found)) {
                return found;
            }
            start = found + 1;
        }
    }

    public static String upper(String text) {
        return recased(text, part -> part.toUpperCase(Locale.ROOT));
    }

    public static String lower(String text) {
        return recased(text, part -> part.toLowerCase(Locale.ROOT));
    }

    private static String recased(String text, UnaryOperator<String> change) {
        Limits.read(2L * text.length());
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) >= 0x80) {
                Limits.spend(text.length());
                return replaceAll(CHUNK, text, chunk -> change.apply(chunk.group()));
            }
        }
        return change.apply(text);
    }

    /** The order of two texts by code points. */
    static int order(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        int index = 0;
        while (index < shared && left.charAt(index) == right.charAt(index)) {
            index++;
        }
        Limits.read(index);
        return index == shared ? left.length() - right.length() : left.codePointAt(index) - right.codePointAt(index);
    }

    /** Each line as a match whose group 1 is its text and whose group 2 is its ending. */
    public static Stream<MatchResult> lines(String text) {
        return LINE.matcher(Limits.metered(text)).results().filter(line -> line.end() > line.start());
    }
}
