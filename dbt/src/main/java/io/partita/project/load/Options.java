package io.partita.project.load;

import com.google.common.base.Splitter;
import io.partita.ingest.TimeFormat;
import io.partita.project.Settings;
import io.partita.project.Suggestion;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What the sections of a load's file have in common. */
final class Options {
    private static final Splitter WORDS = Splitter.onPattern("\\s+").omitEmptyStrings();

    private Options() {}

    /** A section whose errors name the way to it. */
    static Settings section(Settings parent, String key) {
        return new Settings(parent.place() + ": " + key, parent.section(key).values());
    }

    static List<Settings> sections(Settings parent, String key) {
        return parent.sections(key).stream()
                .map(entry -> new Settings(parent.place() + ": " + key, entry.values()))
                .toList();
    }

    /** Warns of each of the named options that is set, and gives the rest. */
    static Settings ignoring(Settings section, String names, String why, Consumer<String> warn) {
        List<String> ignored = WORDS.splitToList(names);
        section.keys().stream()
                .filter(ignored::contains)
                .forEach(key -> warn.accept("%s: '%s' has no effect: %s".formatted(section.place(), key, why)));
        return section.only(key -> !ignored.contains(key));
    }

    /** Any other option is refused, since a mistyped one could make a load replace more than was meant. */
    static void allowOnly(Settings section, String names) {
        List<String> known = WORDS.splitToList(names);
        for (String key : section.keys()) {
            if (!known.contains(key)) {
                throw section.error(
                        "the option '%s' is not supported. Remove it.%s".formatted(key, Suggestion.among(known, key)));
            }
        }
    }

    static Optional<ZoneId> zone(Settings section, String key) {
        try {
            return section.text(key).map(name -> name.equals("JST") ? ZoneId.of("Asia/Tokyo") : ZoneId.of(name));
        } catch (DateTimeException _) {
            throw section.invalid(key, "a time zone such as Asia/Tokyo or, in quotes, '+09:00'");
        }
    }

    static Optional<String> timeFormat(Settings section, String key) {
        return section.text(key).map(format -> {
            try {
                return new TimeFormat(format).toString();
            } catch (IllegalArgumentException e) {
                throw section.error("'%s': %s".formatted(key, e.getMessage()));
            }
        });
    }

    static Optional<Long> longNumber(Settings section, String key) {
        try {
            return section.number(key).map(BigDecimal::longValueExact);
        } catch (ArithmeticException _) {
            throw section.invalid(key, "a whole number");
        }
    }
}
