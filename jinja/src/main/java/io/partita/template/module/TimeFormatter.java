package io.partita.template.module;

import io.partita.base.PartitaException;
import io.partita.template.value.Limits;
import io.partita.template.value.Text;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.Pattern;

/** Python's {@code strftime}, as on Linux in the C locale. */
final class TimeFormatter {
    private static final Pattern DIRECTIVE = Pattern.compile("(?s)%(-?)(.)");

    private TimeFormatter() {}

    static String format(PyDateTime value, String format) {
        return Text.replaceAll(DIRECTIVE, format, directive -> {
            Limits.spend(20);
            String text = expand(value, directive.group(2));
            return directive.group(1).isEmpty() ? text : text.replaceFirst("^[0 ]+(?=\\d)", "");
        });
    }

    private static String expand(PyDateTime value, String directive) {
        LocalDateTime local = value.local();
        PyZone zone = value.zone();
        int weekday = local.getDayOfWeek().getValue();
        return switch (directive) {
            case "Y" -> Integer.toString(local.getYear());
            case "C" -> twoDigits(local.getYear() / 100);
            case "G" -> Integer.toString(local.get(IsoFields.WEEK_BASED_YEAR));
            case "V" -> twoDigits(local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case "U" -> twoDigits((local.getDayOfYear() + 6 - weekday % 7) / 7);
            case "W" -> twoDigits((local.getDayOfYear() + 7 - weekday) / 7);
            case "u" -> Integer.toString(weekday);
            case "w" -> Integer.toString(weekday % 7);
            case "s" -> Long.toString(local.toEpochSecond(ZoneOffset.UTC));
            case "z" -> zone == null ? "" : zone.isoOffset().replace(":", "");
            case "Z" -> zone == null ? "" : zone.abbreviation();
            case "n" -> "\n";
            case "t" -> "\t";
            case "%" -> "%";
            default -> local.format(DateTimeFormatter.ofPattern(javaPattern(directive), Locale.US));
        };
    }

    private static String javaPattern(String directive) {
        return switch (directive) {
            case "y" -> "yy";
            case "m" -> "MM";
            case "b", "h" -> "MMM";
            case "B" -> "MMMM";
            case "d" -> "dd";
            case "e" -> "ppd";
            case "j" -> "DDD";
            case "a" -> "EEE";
            case "A" -> "EEEE";
            case "H" -> "HH";
            case "I" -> "hh";
            case "M" -> "mm";
            case "S" -> "ss";
            case "f" -> "SSSSSS";
            case "p" -> "a";
            case "F" -> "y-MM-dd";
            case "D", "x" -> "MM/dd/yy";
            case "T", "X" -> "HH:mm:ss";
            case "R" -> "HH:mm";
            case "c" -> "EEE MMM ppd HH:mm:ss y";
            default -> throw new PartitaException("strftime does not support %" + directive);
        };
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }
}
