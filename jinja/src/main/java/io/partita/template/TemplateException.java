package io.partita.template;

import com.google.common.base.Ascii;
import io.partita.base.PartitaException;
import java.util.ArrayList;
import java.util.function.Supplier;

/** A template that cannot be parsed or rendered. The message has the file, the line, the reason and the calls. */
public final class TemplateException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int CALLS_SHOWN = 12;
    private static final int MAX_REASON_LENGTH = 20_000;

    private final String file;
    private final int line;
    private final String reason;
    private final ArrayList<String> calls = new ArrayList<>();

    TemplateException(String file, int line, PartitaException cause) {
        super(cause);
        this.file = file;
        this.line = line;
        this.reason = Ascii.truncate(cause.getMessage(), MAX_REASON_LENGTH, "...");
    }

    /** The file where it went wrong, which is the macro's file for a failure inside a macro. */
    public String file() {
        return file;
    }

    /** The same failure, for callers that know nothing of templates. */
    public PartitaException toFailure() {
        return new PartitaException(reason + calls(), this).at(file + ":" + line);
    }

    /** Does some work, and gives its failure to callers that know nothing of templates. */
    public static <T> T reporting(Supplier<T> work) {
        try {
            return work.get();
        } catch (TemplateException e) {
            throw e.toFailure();
        }
    }

    /** The reason alone, at a place that says more than the template's own line. */
    public PartitaException toFailureAt(String place) {
        return new PartitaException(reason, this).at(place);
    }

    TemplateException calledFrom(String callee, String callerFile, int callerLine) {
        calls.add("in " + callee + ", called from " + callerFile + ":" + callerLine);
        return this;
    }

    @Override
    public String getMessage() {
        return file + ":" + line + ": " + reason + calls();
    }

    private String calls() {
        StringBuilder message = new StringBuilder();
        calls.stream().limit(CALLS_SHOWN).forEach(call -> message.append("\n  ").append(call));
        if (calls.size() > CALLS_SHOWN) {
            message.append("\n  ... ").append(calls.size() - CALLS_SHOWN).append(" more, the last ");
            message.append(calls.getLast());
        }
        return message.toString();
    }
}
