package io.partita.project;

import org.jspecify.annotations.Nullable;

/**
 * How a data test's rows become a verdict.
 *
 * @param failCalc the aggregate that counts failures
 * @param warnIf the end of a comparison, such as {@code > 10}
 */
public record TestSettings(
        Severity severity,
        String failCalc,
        String warnIf,
        String errorIf,
        @Nullable Integer limit) {
    public enum Severity {
        WARN,
        ERROR
    }

    public static TestSettings of(Settings config) {
        return new TestSettings(
                config.choice("severity", Severity.class).orElse(Severity.ERROR),
                config.text("fail_calc").orElse("count(*)"),
                config.text("warn_if").orElse("!= 0"),
                config.text("error_if").orElse("!= 0"),
                config.wholeNumber("limit", 0, Integer.MAX_VALUE).orElse(null));
    }
}
