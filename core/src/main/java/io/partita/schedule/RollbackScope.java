package io.partita.schedule;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.project.Node;
import io.partita.schedule.ChangeFinder.Change;
import io.partita.spi.ObjectStore;
import io.partita.task.Invocation;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a rollback's request: which changes of which tables it means.
 *
 * @param selected the nodes with a table that its selectors choose
 */
record RollbackScope(
        ChangeFinder past, ObjectStore store, String bucket, Project project, RunRequest request, List<Node> selected) {
    private static final String LAST = "last";

    List<Change> changes(Consumer<String> warn) {
        List<Change> changes =
                request.text(RunOption.RUN).map(run -> ofRun(run.strip(), warn)).orElseGet(() -> newestOfEach(warn));
        past.requireEnded(changes);
        return changes;
    }

    private List<Change> newestOfEach(Consumer<String> warn) {
        List<TableName> tables = List.copyOf(tablesOf(selected));
        List<Change> changes = past.newest(tables);
        if (changes.isEmpty()) {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE, "None of the selected tables has a published run to roll back");
        }
        Sets.difference(tablesOf(selected), Set.copyOf(Lists.transform(changes, Change::table)))
                .forEach(table -> warn.accept(table + " has no published run to roll back"));
        return changes;
    }

    private List<Change> ofRun(String given, Consumer<String> warn) {
        List<TableName> tables = past.tables().stream().filter(chosen()).toList();
        String run = given.equalsIgnoreCase(LAST) ? last(tables) : named(given, tables);
        List<Change> changes = past.of(run, tables);
        if (changes.isEmpty()) {
            warn.accept("The run %s has been rolled back already".formatted(run));
        }
        return changes;
    }

    /** Unless nodes are selected by name, that includes the tables which the project no longer has. */
    private Predicate<TableName> chosen() {
        Set<TableName> wanted = tablesOf(selected);
        if (request.has(RunOption.SELECT) || request.has(RunOption.SELECTOR)) {
            return wanted::contains;
        }
        Set<TableName> excluded =
                request.has(RunOption.EXCLUDE) ? Sets.difference(tablesOf(project.nodes()), wanted) : Set.of();
        return table -> !excluded.contains(table);
    }

    private String named(String given, List<TableName> tables) {
        return past.named(given.substring(given.lastIndexOf(':') + 1), tables)
                .orElseThrow(() -> new PartitaException(
                        ErrorCode.NOT_FOUND,
                        "No run named '%s' has changed %s. Give the name that a run prints at its start, one from `partita history`, or 'last'"
                                .formatted(given, someTable())));
    }

    private String last(List<TableName> tables) {
        Set<TableName> own = tablesOf(project.nodes());
        Set<String> databases = Stream.concat(own.stream().map(TableName::database), Stream.of(schema()))
                .collect(Collectors.toSet());
        return past
                .newest(tables.stream()
                        .filter(table -> databases.contains(table.database()))
                        .toList())
                .stream()
                .sorted(Comparator.comparing(Change::start).reversed())
                .filter(change -> own.contains(change.table()) || isOfThisTarget(change.run()))
                .map(Change::run)
                .findFirst()
                .orElseThrow(() -> new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "No run is left to roll back: none has changed %s of the target '%s', or all have been undone"
                                .formatted(someTable(), project.target().name())));
    }

    /** Other projects may build tables in the same databases. */
    private boolean isOfThisTarget(String run) {
        return store.findJson(Invocation.pathIn(new S3Path(bucket, "runs").resolve(run)), JsonNode.class)
                .filter(earlier -> earlier.path("schema").asText().equalsIgnoreCase(schema())
                        && earlier.at("/request/flags/profile")
                                .asText()
                                .equals(project.target().profileName())
                        && earlier.at("/request/flags/target")
                                .asText()
                                .equals(project.target().name()))
                .isPresent();
    }

    private String schema() {
        return project.target().schema().toLowerCase(Locale.ROOT);
    }

    private String someTable() {
        return Stream.of(RunOption.SELECT, RunOption.SELECTOR, RunOption.EXCLUDE)
                        .anyMatch(request::has)
                ? "a selected table"
                : "a table";
    }

    private static Set<TableName> tablesOf(List<Node> nodes) {
        return nodes.stream()
                .filter(node -> node.isFor(Command.ROLLBACK))
                .map(Node::table)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
