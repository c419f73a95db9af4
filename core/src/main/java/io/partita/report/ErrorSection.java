package io.partita.report;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.partita.api.NodeReport;
import io.partita.api.RunReport;
import io.partita.base.S3Path;
import io.partita.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Each error, with the statement that Athena received. */
final class ErrorSection {
    private static final int MAX_ERRORS = 50;
    private static final int MAX_ERROR_LENGTH = 4000;
    private static final int LINES_AROUND = 6;
    private static final int MAX_LINES = 200;
    private static final int MAX_LINE_LENGTH = 300;
    private static final Pattern POSITION = Pattern.compile("\\bline (\\d{1,8}):(\\d{1,8})");

    private ErrorSection() {}

    static void write(Markup html, RunReport run, Function<S3Path, Optional<String>> statements) {
        List<NodeReport> failed =
                run.models().stream().filter(node -> node.error() != null).toList();
        if (failed.isEmpty() && run.error() == null) {
            return;
        }
        html.add("<section id=\"errors\">\n<h2>Errors</h2>\n");
        if (run.error() != null) {
            open(html, "The run as a whole", run.error());
            html.add("</article>\n");
        }
        for (NodeReport node : failed.subList(0, Math.min(failed.size(), MAX_ERRORS))) {
            String error = requireNonNull(node.error());
            Optional<String> sql = Optional.ofNullable(node.compiledSql()).flatMap(statements);
            String message =
                    sql.isPresent() ? error.replace(Problem.pointerTo(requireNonNull(node.compiledSql())), "") : error;
            open(html, Markup.clip(node.name(), TaskView.MAX_NAME_LENGTH), message);
            sql.ifPresent(text -> statement(html, Splitter.on('\n').splitToList(text.stripTrailing()), error));
            html.add("</article>\n");
        }
        html.noteCut(MAX_ERRORS, failed.size());
        html.add("</section>\n");
    }

    private static void open(Markup html, String name, String message) {
        html.add(
                "<article class=\"failure\">\n<h3>{}</h3>\n<p class=\"message\">{}</p>\n",
                name,
                Markup.clip(message, MAX_ERROR_LENGTH));
    }

    /** Shows the lines around the one that Athena names, and folds away the rest. */
    private static void statement(Markup html, List<String> lines, String error) {
        Matcher position = POSITION.matcher(error);
        boolean named = position.find() && Integer.parseInt(position.group(1)) <= lines.size();
        int line = named ? Integer.parseInt(position.group(1)) : 0;
        int column = named ? Integer.parseInt(position.group(2)) : 0;

        int shown = 2 * LINES_AROUND + 1;
        excerpt(html, lines, shown, line, column);
        if (lines.size() > shown) {
            html.add(
                    "<details><summary>{} of the statement's {} lines</summary>\n",
                    lines.size() > MAX_LINES ? MAX_LINES : "All",
                    Figures.count(lines.size()));
            excerpt(html, lines, MAX_LINES, line, column);
            html.add("</details>\n");
        }
    }

    private static void excerpt(Markup html, List<String> lines, int length, int failingLine, int column) {
        int first = Math.max(1, Math.min(failingLine - length / 2, lines.size() - length + 1));
        html.add("<pre class=\"sql\">");
        for (int number = first; number < first + length && number <= lines.size(); number++) {
            String line = lines.get(number - 1).stripTrailing();
            if (number == failingLine) {
                int from = Math.clamp(column - MAX_LINE_LENGTH / 2, 0, Math.max(0, line.length() - MAX_LINE_LENGTH));
                html.add(
                        "<mark data-line=\"{}\">{}</mark>",
                        number,
                        (from > 0 ? "…" : "") + Markup.clip(line.substring(from), MAX_LINE_LENGTH));
            } else {
                html.add("<span data-line=\"{}\">{}</span>", number, Markup.clip(line, MAX_LINE_LENGTH));
            }
        }
        html.add("</pre>\n");
    }
}
