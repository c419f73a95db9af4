package io.partita.template.module;

import io.partita.base.PartitaException;
import io.partita.template.value.Limits;
import io.partita.template.value.Values;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Rewrites a Python pattern as a Java one with the same meaning. */
final class RegexTranslator {
    private static final Pattern LEADING_FLAGS = Pattern.compile("\\(\\?([aimsux]+)\\)");
    private static final Pattern NAMED_GROUP = Pattern.compile("\\?P<(\\w+)>");
    private static final Pattern NAMED_REFERENCE = Pattern.compile("\\?P=(\\w+)\\)");
    private static final Pattern GROUP_COMMENT = Pattern.compile("\\?#[^)]*\\)");
    private static final Pattern SHARED_GROUP = Pattern.compile("\\?(?:[:=!>]|<[=!]|[is]*(?:-[is]+)?:)");
    private static final Pattern QUANTIFIER = Pattern.compile("(?!})(\\d*)(,\\d*)?}");
    private static final Pattern OCTAL = Pattern.compile("0[0-7]{0,2}|[0-3][0-7]{2}");
    private static final Pattern REST_OF_LINE = Pattern.compile("[^\\n]*");
    private static final String SHARED_ESCAPES = "AbBdDsSwWafnrtxuN";

    private final String source;
    private final Set<RegexFlag> flags = EnumSet.noneOf(RegexFlag.class);
    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private int position;
    private int groups;

    private RegexTranslator(String source, long bits) {
        this.source = source;
        MatchResult leading = take(LEADING_FLAGS);
        for (RegexFlag flag : RegexFlag.values()) {
            if ((bits & flag.bit()) != 0 || (leading != null && leading.group(1).contains(flag.letter()))) {
                flags.add(flag);
            }
        }
    }

    static PyPattern compile(String source, long flags) {
        // Java prepares a long literal in time that grows with the square of its length.
        Limits.spend(20 + 2L * source.length());
        Limits.copy((long) source.length() * source.length() / 2);
        return new RegexTranslator(source, flags).translate();
    }

    private PyPattern translate() {
        while (position < source.length()) {
            translateNext(source.charAt(position++));
        }
        int javaFlags = Pattern.UNIX_LINES
                | (flags.contains(RegexFlag.ASCII) ? 0 : Pattern.UNICODE_CHARACTER_CLASS)
                | (flags.contains(RegexFlag.IGNORECASE) ? Pattern.CASE_INSENSITIVE : 0)
                | (flags.contains(RegexFlag.MULTILINE) ? Pattern.MULTILINE : 0)
                | (flags.contains(RegexFlag.DOTALL) ? Pattern.DOTALL : 0);
        try {
            return new PyPattern(source, Pattern.compile(out.toString(), javaFlags), names);
        } catch (PatternSyntaxException e) {
            throw invalid(e.getDescription());
        }
    }

    private void translateNext(char next) {
        boolean verbose = flags.contains(RegexFlag.VERBOSE);
        if (verbose && next == '#') {
            take(REST_OF_LINE);
        } else if (!verbose || !Character.isWhitespace(next)) {
            out.append(
                    switch (next) {
                        case '\\' -> escape();
                        case '[' -> characterClass();
                        case '(' -> group();
                        case '{' -> quantifier();
                        // Java's ^ does not match on an empty last line.
                        case '^' -> flags.contains(RegexFlag.MULTILINE) ? "(?<![^\\n])" : "^";
                        default -> String.valueOf(next);
                    });
        }
    }

    private String escape() {
        MatchResult octal = take(OCTAL);
        if (octal != null) {
            return "\\x%02x".formatted(Integer.parseInt(octal.group(), 8));
        }
        if (position == source.length()) {
            throw invalid("it ends with a backslash");
        }
        char next = source.charAt(position++);
        if (next == 'Z' || next == 'v') {
            return next == 'Z' ? "\\z" : "\\x0b";
        }
        if (next < 0x80 && Character.isLetter(next) && SHARED_ESCAPES.indexOf(next) < 0) {
            throw invalid("bad escape \\" + next);
        }
        return "\\" + next;
    }

    private String characterClass() {
        StringBuilder members = new StringBuilder();
        while (position < source.length()) {
            char next = source.charAt(position++);
            if (next == ']' && !members.toString().matches("\\^?")) {
                return "[" + members + "]";
            }
            members.append(
                    next == '\\'
                            ? escape().replace("\\b", "\\x08")
                            : "[]&".indexOf(next) >= 0 ? "\\" + next : String.valueOf(next));
        }
        throw invalid("a [ is never closed");
    }

    private String group() {
        if (!source.startsWith("?", position)) {
            groups++;
            return "(";
        }
        MatchResult named = take(NAMED_GROUP);
        if (named != null) {
            names.put(named.group(1), ++groups);
            return "(";
        }
        MatchResult reference = take(NAMED_REFERENCE);
        if (reference != null && names.containsKey(reference.group(1))) {
            return "(?:\\" + names.get(reference.group(1)) + ")";
        }
        MatchResult shared = take(SHARED_GROUP);
        if (shared != null) {
            return "(" + shared.group();
        }
        if (take(GROUP_COMMENT) == null) {
            throw invalid("this kind of (? group is not supported here");
        }
        return "";
    }

    private String quantifier() {
        MatchResult bounds = take(QUANTIFIER);
        return bounds == null ? "\\{" : "{" + (bounds.group(1).isEmpty() ? "0" : "") + bounds.group();
    }

    private @Nullable MatchResult take(Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(position, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    private PartitaException invalid(String reason) {
        return new PartitaException("the pattern " + Values.repr(source) + " is not valid: " + reason);
    }
}
