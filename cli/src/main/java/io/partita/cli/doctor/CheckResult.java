package io.partita.cli.doctor;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param advice what to do about a warning or a failure
 */
public record CheckResult(
        String check,
        Status status,
        String message,
        @Nullable String advice) {
    public enum Status {
        OK,
        WARNING,
        FAILED,
        SKIPPED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static CheckResult ok(String check, String message) {
        return new CheckResult(check, Status.OK, message, null);
    }

    static CheckResult warning(String check, String message, String advice) {
        return new CheckResult(check, Status.WARNING, message, advice);
    }

    static CheckResult failed(String check, String message, String advice) {
        return new CheckResult(check, Status.FAILED, message, advice);
    }

    static CheckResult skipped(String check, String why) {
        return new CheckResult(check, Status.SKIPPED, why, null);
    }

    public boolean isFailure() {
        return status == Status.FAILED;
    }

    /** In columns, with the advice below the message. */
    public String text() {
        String margin = String.format(Locale.ROOT, "%-8s %-10s ", status, check);
        String lines = advice == null ? message : message + "\n-> " + advice;
        return margin + lines.strip().replace("\n", "\n" + " ".repeat(margin.length()));
    }
}
