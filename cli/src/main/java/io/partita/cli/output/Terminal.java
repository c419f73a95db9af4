package io.partita.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.artifact.Secrets;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Results go to standard output and all else to standard error, so that results can be piped. */
public final class Terminal {
    private static final int MAX_STATUS_LINES = 12;
    private static final int MAX_STATUS_WIDTH = 78;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean interactive;
    private final Set<String> warnings = new HashSet<>();
    private int statusLines;
    private volatile Logging logging = Logging.USUAL;
    private volatile Secrets secrets = Secrets.NONE;

    public Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
        this.out = out;
        this.err = err;
        this.interactive = interactive;
    }

    public void use(Logging chosen) {
        logging = chosen;
    }

    /** Masks these too, in all that is printed from now on. */
    public synchronized void hide(Secrets more) {
        secrets = secrets.and(more);
    }

    public void result(String text) {
        print(out, secrets.mask(text));
    }

    public void json(Object value) {
        print(out, secrets.mask(Json.MAPPER.<JsonNode>valueToTree(value)).toPrettyString());
    }

    /** A line of a run's table or summary. It is a result, but not one that a quiet run prints. */
    public void outcome(String text) {
        logging.line(Logging.Level.INFO, secrets.mask(text)).ifPresent(line -> print(out, line));
    }

    public void note(String text) {
        log(Logging.Level.INFO, text);
    }

    /** Prints each warning once, as the command line and the pipeline both read the project. */
    public void warn(String text) {
        if (warnings.add(text)) {
            log(Logging.Level.WARN, "Warning: " + text);
        }
    }

    public void error(String text) {
        explain("Error: " + text);
    }

    /** A line that belongs to an error. */
    public void explain(String text) {
        log(Logging.Level.ERROR, text);
    }

    private void log(Logging.Level level, String text) {
        logging.line(level, secrets.mask(text)).ifPresent(line -> print(err, line));
    }

    /** Follows an error that is not the user's to mend, and says so. */
    public void sayWhoMustAct(ErrorCode code) {
        switch (code.fault()) {
            case USER -> {}
            case EXTERNAL -> explain("The cause lies outside your project (" + code + "). Running again may succeed.");
            case INTERNAL ->
                explain("This is a fault in Partita, not in your project (" + code + "). Please report it.");
        }
    }

    /** Redraws what is under way, if this is a terminal. The next output erases it. */
    public synchronized void status(List<String> underWay) {
        if (!interactive || !logging.equals(Logging.USUAL)) {
            return;
        }
        eraseStatus();
        for (String line : underWay.subList(0, Math.min(underWay.size(), MAX_STATUS_LINES))) {
            // A line that wrapped would not be erased whole.
            err.println(line.substring(0, Math.min(line.length(), MAX_STATUS_WIDTH)));
            statusLines++;
        }
        err.flush();
    }

    /** One text at a time, as doctor prints from two threads. */
    private synchronized void print(PrintWriter stream, String text) {
        eraseStatus();
        stream.println(text);
        stream.flush();
    }

    private void eraseStatus() {
        if (statusLines > 0) {
            // Moves up over the status, and erases from there down.
            err.append("\u001b[" + statusLines + "F\u001b[J").flush();
            statusLines = 0;
        }
    }
}
