package io.partita.project.load;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import io.partita.ingest.BoundedPattern;
import io.partita.ingest.Filtering;
import io.partita.project.Settings;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.PatternSyntaxException;

/** Embulk's filter {@code rename}: first its {@code columns}, then each of its {@code rules}. */
final class RenameFilter {
    private static final int MAX_NAME_LENGTH = 1000;

    private enum Rule {
        CHARACTER_TYPES("pass_types pass_characters replace"),
        FIRST_CHARACTER_TYPES("pass_types pass_characters replace prefix"),
        LOWER_TO_UPPER(""),
        UPPER_TO_LOWER(""),
        REGEX_REPLACE("match replace"),
        TRUNCATE("max_length"),
        UNIQUE_NUMBER_SUFFIX("delimiter digits max_length offset");

        private final String options;

        Rule(String options) {
            this.options = options;
        }
    }

    private RenameFilter() {}

    static Filtering apply(LocatedSection section, Filtering given) {
        Settings columns = section.settings().section("columns");
        Map<String, String> renamed = new HashMap<>();
        columns.keys()
                .forEach(old -> renamed.put(Filters.column(columns, given, old).name(), columns.requiredText(old)));
        List<String> names = each(given.names(), name -> renamed.getOrDefault(name, name));
        for (LocatedSection located : section.sections("rules")) {
            Settings rule = located.settings();
            names = apply(rule, names);
            if (names.stream().anyMatch(name -> name.length() > MAX_NAME_LENGTH)) {
                throw rule.error("it makes a name of more than %d characters".formatted(MAX_NAME_LENGTH));
            }
        }
        return given.giving(Streams.zip(given.columns().stream(), names.stream(), Filtering.Output::named)
                .toList());
    }

    private static List<String> apply(Settings rule, List<String> names) {
        rule.requiredText("rule");
        Rule kind = rule.choice("rule", Rule.class).orElseThrow();
        Options.allowOnly(rule, "rule " + kind.options);
        return switch (kind) {
            case LOWER_TO_UPPER -> each(names, name -> name.toUpperCase(Locale.ROOT));
            case UPPER_TO_LOWER -> each(names, name -> name.toLowerCase(Locale.ROOT));
            case TRUNCATE -> {
                int length =
                        rule.wholeNumber("max_length", 1, Integer.MAX_VALUE).orElse(128);
                yield each(names, name -> Ascii.truncate(name, length, ""));
            }
            case CHARACTER_TYPES ->
                replaced(
                        names,
                        refused(rule),
                        Matcher.quoteReplacement(character(rule, "replace").orElse("_")),
                        rule);
            case FIRST_CHARACTER_TYPES -> {
                if (rule.has("replace") == rule.has("prefix")) {
                    throw rule.error("it needs either 'replace' or 'prefix'. Set one");
                }
                String first = character(rule, rule.has("prefix") ? "prefix" : "replace")
                        .orElseThrow();
                yield replaced(
                        names,
                        "^" + refused(rule),
                        Matcher.quoteReplacement(first) + (rule.has("prefix") ? "$0" : ""),
                        rule);
            }
            case REGEX_REPLACE -> replaced(names, required(rule, "match"), required(rule, "replace"), rule);
            case UNIQUE_NUMBER_SUFFIX -> numbered(rule, names);
        };
    }

    private static List<String> each(List<String> names, UnaryOperator<String> change) {
        return names.stream().map(change).toList();
    }

    private static List<String> replaced(List<String> names, String match, String replacement, Settings rule) {
        try {
            BoundedPattern pattern = new BoundedPattern(match, rule.place());
            return each(names, name -> pattern.replaceAll(name, replacement));
        } catch (PatternSyntaxException e) {
            throw rule.error("'match' is no regular expression: " + e.getDescription());
        } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
            throw rule.invalid("replace", "text in which $1 stands for a group of 'match', and \\$ for a dollar sign");
        }
    }

    /** The pattern of one character that does not pass. */
    private static String refused(Settings rule) {
        List<String> types = rule.texts("pass_types");
        if (!Set.of("a-z", "A-Z", "0-9").containsAll(types)) {
            throw rule.error("'pass_types' may list a-z, A-Z and 0-9, but lists " + types);
        }
        String passing = String.join("", types)
                + rule.text("pass_characters")
                        .orElse("")
                        .codePoints()
                        .mapToObj("\\x{%x}"::formatted)
                        .collect(joining());
        return passing.isEmpty() ? "(?s)." : "[^" + passing + "]";
    }

    /** The first of a name keeps it. The others are numbered by their turn, past any name that a column has or had. */
    private static List<String> numbered(Settings rule, List<String> names) {
        String delimiter = character(rule, "delimiter").orElse("_");
        if (Character.isDigit(delimiter.charAt(0))) {
            throw rule.invalid("delimiter", "one character that is not a digit");
        }
        int digits = rule.wholeNumber("digits", 1, 100).orElse(1);
        int longest = rule.wholeNumber("max_length", Math.max(8, digits + 1), Integer.MAX_VALUE)
                .orElse(Integer.MAX_VALUE);
        int offset = rule.wholeNumber("offset", 0, 1_000_000).orElse(1);
        Set<String> original = Set.copyOf(names);
        Set<String> result = new LinkedHashSet<>();
        Multiset<String> turns = HashMultiset.create();
        for (String name : names) {
            String candidate = Ascii.truncate(name, longest, "");
            if (result.add(candidate)) {
                turns.add(name);
                continue;
            }
            do {
                String suffix =
                        delimiter + Strings.padStart(Integer.toString(offset + turns.add(name, 1)), digits, '0');
                candidate = Ascii.truncate(name, Math.max(0, longest - suffix.length()), "") + suffix;
            } while (original.contains(candidate) || !result.add(candidate));
        }
        return List.copyOf(result);
    }

    private static Optional<String> character(Settings rule, String key) {
        if (rule.text(key).filter(text -> text.length() != 1).isPresent()) {
            throw rule.invalid(key, "one character");
        }
        return rule.text(key);
    }

    private static String required(Settings rule, String key) {
        return rule.text(key).orElseThrow(() -> rule.error("'" + key + "' is missing. Add it"));
    }
}
