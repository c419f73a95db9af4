package io.partita.project;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A shell-style pattern of {@code *}, {@code ?} and {@code [a-z]}. A star also crosses dots and slashes. */
final class Glob {
    /** What one character must be, or any run of characters. */
    private record Part(boolean repeats, IntPredicate accepts) {}

    private final int[] pattern;
    private final boolean gitSyntax;
    private final List<Part> parts = new ArrayList<>();
    private int at;

    private Glob(String pattern, boolean gitSyntax) {
        this.pattern = pattern.codePoints().toArray();
        this.gitSyntax = gitSyntax;
        while (at < this.pattern.length) {
            parts.add(nextPart());
        }
    }

    /** As dbt's selectors read it. */
    static Predicate<String> of(String glob) {
        return new Glob(glob, false)::matches;
    }

    /** As an ignore file reads one name: a backslash takes a sign's meaning away, and {@code [^a]} is {@code [!a]}. */
    static Predicate<String> ofGit(String glob) {
        return new Glob(glob, true)::matches;
    }

    private Part nextPart() {
        int sign = pattern[at++];
        if (sign == '*' || sign == '?') {
            return new Part(sign == '*', _ -> true);
        }
        if (sign == '[' && classEnd() < pattern.length) {
            return new Part(false, characterClass());
        }
        int literal = gitSyntax && sign == '\\' && at < pattern.length ? pattern[at++] : sign;
        return new Part(false, character -> character == literal);
    }

    private boolean isNegation() {
        return at < pattern.length && (pattern[at] == '!' || (gitSyntax && pattern[at] == '^'));
    }

    /** The first member of a class may be a closing bracket. */
    private int classEnd() {
        int end = at + (isNegation() ? 2 : 1);
        while (end < pattern.length && pattern[end] != ']') {
            end++;
        }
        return end;
    }

    private IntPredicate characterClass() {
        boolean negated = isNegation();
        int start = negated ? at + 1 : at;
        int end = classEnd();
        at = end + 1;
        return character -> isAmong(character, start, end) != negated;
    }

    private boolean isAmong(int character, int start, int end) {
        int first = start;
        while (first < end) {
            int last = first + 2 < end && pattern[first + 1] == '-' ? first + 2 : first;
            if (character >= pattern[first] && character <= pattern[last]) {
                return true;
            }
            first = last + 1;
        }
        return false;
    }

    /** Only the latest star is ever tried again, so many stars cost no more than one. */
    private boolean matches(String name) {
        int[] characters = name.codePoints().toArray();
        int part = 0;
        int read = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (read < characters.length) {
            if (part < parts.size() && parts.get(part).repeats()) {
                afterStar = ++part;
                starEnd = read;
            } else if (part < parts.size() && parts.get(part).accepts().test(characters[read])) {
                part++;
                read++;
            } else if (afterStar >= 0) {
                part = afterStar;
                read = ++starEnd;
            } else {
                return false;
            }
        }
        return parts.subList(part, parts.size()).stream().allMatch(Part::repeats);
    }
}
