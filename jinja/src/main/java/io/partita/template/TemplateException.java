package io.partita.template;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** A template that cannot be parsed or rendered. The message has the file, the line, the reason and the calls. */
public final class TemplateException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int CALLS_SHOWN = 12;
    private static final int MAX_REASON_LENGTH = 20_000;

    private final String file;
    private final int line;
    private final String reason;
    private final ArrayList<String> calls = new ArrayList<>();

    TemplateException(String file, int line, String reason, @Nullable Throwable cause) {
        super(reason, cause);
        this.file = file;
        this.line = line;
        this.reason = Ascii.truncate(reason, MAX_REASON_LENGTH, "...");
    }

    /** The file where it went wrong, which is the macro's file for a failure inside a macro. */
    public String file() {
        return file;
    }

    public int line() {
        return line;
    }

    /** What went wrong, without the place. */
    public String reason() {
        return reason;
    }

    TemplateException calledFrom(String callee, String callerFile, int callerLine) {
        calls.add("in " + callee + ", called from " + callerFile + ":" + callerLine);
        return this;
    }

    @Override
    public String getMessage() {
        StringBuilder message = new StringBuilder(file + ":" + line + ": " + reason);
        calls.stream().limit(CALLS_SHOWN).forEach(call -> message.append("\n  ").append(call));
        if (calls.size() > CALLS_SHOWN) {
            message.append("\n  ... ").append(calls.size() - CALLS_SHOWN).append(" more, the last ");
            message.append(calls.getLast());
        }
        return message.toString();
    }
}
