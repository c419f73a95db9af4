package io.partita.ingest;

import io.partita.base.MeteredText;
import io.partita.base.PartitaException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A user's regular expression, which is stopped if it backtracks without end. */
public final class BoundedPattern {
    private static final long MAX_STEPS = 100_000_000;

    private final Pattern pattern;
    private final String place;

    /**
     * Takes where the pattern was written, for messages.
     *
     * @throws PatternSyntaxException if it is no pattern
     */
    public BoundedPattern(String pattern, String place) {
        this.pattern = Pattern.compile(pattern);
        this.place = place;
    }

    public boolean isFoundIn(String text) {
        return on(text, Matcher::find);
    }

    public String replaceAll(String text, String replacement) {
        return on(text, matcher -> matcher.replaceAll(replacement));
    }

    private <T> T on(String text, Function<Matcher, T> work) {
        long[] steps = {0};
        Runnable meter = () -> {
            if (++steps[0] > MAX_STEPS) {
                throw tooHard("takes more than the limit of " + MAX_STEPS + " steps", text);
            }
        };
        try {
            return work.apply(pattern.matcher(new MeteredText(text, meter)));
        } catch (StackOverflowError _) {
            throw tooHard("repeats a group too often", text);
        }
    }

    private PartitaException tooHard(String why, String text) {
        return Notes.overLimit(
                place,
                "the regular expression %s on %s. Simplify it: write [ab]* for (a|b)*, and a+ for (a+)+",
                why,
                Notes.quote(text));
    }
}
