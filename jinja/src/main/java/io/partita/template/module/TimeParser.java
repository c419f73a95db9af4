package io.partita.template.module;

import static java.util.stream.Collectors.joining;

import io.partita.base.PartitaException;
import io.partita.template.value.Limits;
import io.partita.template.value.Text;
import io.partita.template.value.Values;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code strptime} and {@code fromisoformat}. */
final class TimeParser {
    private static final Pattern PIECE = Pattern.compile("(?s)%(.?)|(\\s+)|.");
    private static final String OFFSET = "Z|[-+]\\d\\d(?::?[0-5]\\d){0,2}";
    private static final Pattern ISO = Pattern.compile(
            "(\\d{4})-?(\\d\\d)-?(\\d\\d)(?:.(\\d\\d)(?::?(\\d\\d)(?::?(\\d\\d)(?:[.,](\\d+))?)?)?(" + OFFSET + ")?)?");
    private static final List<String> ISO_FIELDS = List.of("Y", "m", "d", "H", "M", "S", "f", "z");

    private final Map<String, String> fields = new HashMap<>();

    private TimeParser(MatchResult match, List<String> directives) {
        for (int index = 0; index < directives.size(); index++) {
            if (match.group(index + 1) != null) {
                fields.put(directives.get(index), match.group(index + 1).strip());
            }
        }
    }

    static PyDateTime iso(String text) {
        Matcher match = ISO.matcher(Limits.metered(text));
        if (!match.matches()) {
            throw new PartitaException(Values.repr(text) + " is not a date in ISO format");
        }
        return DateFields.checked(new TimeParser(match, ISO_FIELDS)::dateTime);
    }

    static PyDateTime parse(String text, String format) {
        Limits.spend(50 + 20L * format.length());
        Limits.copy((long) format.length() * format.length());
        List<String> directives = new ArrayList<>();
        String regex = PIECE.matcher(format.replace("%%", "\0")).replaceAll(piece -> {
            if (piece.group(1) == null) {
                return Matcher.quoteReplacement(
                        piece.group(2) == null ? Pattern.quote(piece.group().replace('\0', '%')) : "\\s+");
            }
            directives.add(piece.group(1));
            return Matcher.quoteReplacement("(" + regex(piece.group(1)) + ")");
        });
        Matcher match = Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(Limits.metered(text));
        if (!match.lookingAt() || match.end() < text.length()) {
            throw new PartitaException(
                    "time data " + Values.repr(text) + " does not match format " + Values.repr(format));
        }
        return DateFields.checked(new TimeParser(match, directives)::dateTime);
    }

    private static String regex(String directive) {
        return switch (directive) {
            case "Y" -> "\\d{4}";
            case "y" -> "\\d\\d";
            case "m", "I" -> "1[0-2]|0?[1-9]";
            case "d" -> "3[01]|[12]\\d|[0 ]?[1-9]";
            case "j" -> "36[0-6]|3[0-5]\\d|[0-2]?\\d?\\d";
            case "H" -> "2[0-3]|[01]?\\d";
            case "M", "S" -> "[0-5]?\\d";
            case "f" -> "\\d{1,6}";
            case "p" -> "am|pm";
            case "z" -> OFFSET;
            case "Z" -> "utc|gmt";
            case "B" -> names(Month.values(), Integer.MAX_VALUE);
            case "b" -> names(Month.values(), 3);
            case "A" -> names(DayOfWeek.values(), Integer.MAX_VALUE);
            case "a" -> names(DayOfWeek.values(), 3);
            default -> throw new PartitaException("strptime does not support %" + directive);
        };
    }

    private static String names(Enum<?>[] constants, int length) {
        return Arrays.stream(constants)
                .map(constant -> Text.head(constant.name(), length))
                .collect(joining("|"));
    }

    private PyDateTime dateTime() {
        int year = fields.containsKey("y") ? 1969 + Math.floorMod(number("y", 0) - 69, 100) : number("Y", 1900);
        LocalDate date = fields.containsKey("j")
                ? LocalDate.ofYearDay(year, number("j", 1))
                : LocalDate.of(year, month(), number("d", 1));
        int hour = fields.containsKey("I")
                ? number("I", 0) % 12 + ("pm".equalsIgnoreCase(fields.get("p")) ? 12 : 0)
                : number("H", 0);
        int nanoseconds = Integer.parseInt(Text.head(fields.getOrDefault("f", "") + "0".repeat(9), 9));
        String offset = fields.get("z");
        return new PyDateTime(
                date.atTime(hour, number("M", 0), number("S", 0), nanoseconds),
                offset == null ? null : PyZone.of(ZoneOffset.of(offset)));
    }

    private int month() {
        String name = fields.getOrDefault("B", fields.getOrDefault("b", "")).toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> !name.isEmpty() && month.name().startsWith(name))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(number("m", 1));
    }

    private int number(String directive, int fallback) {
        String digits = fields.get(directive);
        return digits == null ? fallback : Integer.parseInt(digits);
    }
}
