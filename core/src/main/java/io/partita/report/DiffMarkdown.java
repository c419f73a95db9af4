package io.partita.report;

import io.partita.api.NodeDiff;
import io.partita.api.NodePlan;
import io.partita.api.NodeReport;
import io.partita.api.RunReport;
import io.partita.base.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A diff's report as a comment for a pull request: a table of the nodes that differ, and then the details of each. */
public final class DiffMarkdown {
    public static final String FILE = "diff.md";

    /** GitHub refuses a comment of more than 65,536 characters. */
    private static final int MAX_LENGTH = 60_000;

    private static final int MAX_ERROR_LENGTH = 1000;
    private static final int MAX_WARNINGS = 5;

    /** What Markdown or HTML may act on. An underscore within a word is harmless. */
    private static final Pattern ACTIVE =
            Pattern.compile("[&<>\"\\\\`*\\[\\]|~@#$:!]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|(?<=www)\\.");

    /** Within {@code code}, GitHub makes no links and notifies nobody. */
    private static final DiffLines LINES = new DiffLines(text -> "<code>"
            + ACTIVE.matcher(text).replaceAll(found -> "&#" + found.group().codePointAt(0) + ";") + "</code>");

    private DiffMarkdown() {}

    public static String of(RunReport report) {
        // Of a microbatch model's periods, the last that ran speaks for all.
        Map<String, NodeReport> nodes = new LinkedHashMap<>();
        report.models().stream()
                .filter(node -> node.table() != null)
                .forEach(node -> nodes.merge(
                        String.valueOf(node.id()),
                        node,
                        (earlier, later) -> earlier.error() == null ? later : earlier));
        List<NodeReport> notable =
                nodes.values().stream().filter(node -> !isUnchanged(node)).toList();

        List<String> parts = new ArrayList<>();
        parts.add("## What a build would change\n\n");
        // These come first, as the figures below then say less than they seem to.
        Stream.concat(
                        Stream.ofNullable(report.error()),
                        report.models().stream()
                                .filter(node -> node.table() == null && node.error() != null)
                                .map(node -> node.name() + ": " + node.error()))
                .forEach(error -> parts.add("**The diff failed:** " + excerpt(error) + "\n\n"));
        report.warnings().stream()
                .limit(MAX_WARNINGS)
                .forEach(warning -> parts.add("Warning: " + excerpt(warning) + "\n\n"));
        parts.add("Without any difference: %s of %s. Nothing was published.\n"
                .formatted(
                        Figures.count(nodes.size() - notable.size()), Figures.count(nodes.size(), "table", "tables")));
        if (!notable.isEmpty()) {
            parts.add("\n| Table | Action | Rows after | Added | Removed | Changed |\n|---|---|--:|--:|--:|--:|\n");
        }
        notable.forEach(node -> parts.add(summary(node)));
        notable.forEach(node -> parts.add(details(node)));
        List<String> hooks = report.models().stream()
                .filter(node -> node.table() == null && node.plan() != null)
                .map(NodeReport::name)
                .toList();
        if (!hooks.isEmpty()) {
            parts.add("\nHooks that were not run: " + LINES.quoted(String.join(", ", hooks)) + "\n");
        }

        StringBuilder markdown = new StringBuilder();
        for (String part : parts) {
            if (markdown.length() + part.length() > MAX_LENGTH) {
                return markdown + "\nThe rest is left out. It is in "
                        + LINES.quoted(report.location().toString()) + ".\n";
            }
            markdown.append(part);
        }
        return markdown.toString();
    }

    private static String excerpt(String message) {
        return LINES.quoted(Column.oneLine(message, MAX_ERROR_LENGTH));
    }

    private static boolean isUnchanged(NodeReport node) {
        return node.error() == null
                && node.plan() instanceof NodePlan plan
                && plan.notRun().isEmpty()
                && plan.diff() instanceof NodeDiff diff
                && diff.rowsBefore() != null
                && diff.added().count() + diff.removed().count() == 0
                && diff.columns().isEmpty()
                && diff.schema().isEmpty()
                && plan.unknown().isEmpty();
    }

    private static String summary(NodeReport node) {
        NodePlan plan = node.plan();
        String name = LINES.quoted(String.valueOf(node.table()));
        if (node.error() != null || plan == null || plan.diff() == null) {
            return "| %s | %s | | | | |\n".formatted(name, node.error() == null ? "not compared" : "**would fail**");
        }
        NodeDiff diff = plan.diff();
        return "| %s | %s | %s | %s | %s | %s |\n"
                .formatted(
                        name,
                        plan.action(),
                        Figures.count(diff.rowsAfter()),
                        Figures.count(diff.added().count()),
                        Figures.count(diff.removed().count()),
                        diff.changed() == null ? "" : Figures.count(diff.changed()));
    }

    private static String details(NodeReport node) {
        List<String> lines = new ArrayList<>();
        if (node.error() != null) {
            lines.add("- Error: " + excerpt(node.error()));
        } else if (node.status() == NodeReport.Status.SKIPPED) {
            lines.add("- Skipped: " + LINES.quoted(String.valueOf(node.message())));
        }
        if (node.plan() instanceof NodePlan plan) {
            for (DiffLines.Line line : plan.diff() == null ? List.<DiffLines.Line>of() : LINES.of(plan.diff())) {
                lines.add("- " + line.text());
                line.examples().forEach(example -> lines.add("  - " + example));
            }
            plan.notRun().forEach(what -> lines.add("- Not run: " + LINES.quoted(what)));
            plan.unknown().forEach(note -> lines.add("- Note: " + LINES.quoted(note)));
        }
        return "\n### %s\n\n%s\n".formatted(LINES.quoted(String.valueOf(node.table())), String.join("\n", lines));
    }
}
