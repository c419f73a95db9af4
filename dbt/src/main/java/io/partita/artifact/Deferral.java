package io.partita.artifact;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.project.Materialization;
import io.partita.project.Node;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A table of an earlier run that is read, or cloned, in place of a node's own. */
public record Deferral(TableName own, TableName earlier) {
    /**
     * Those for the nodes that a run does not build.
     *
     * @param existing the tables of a database that are read although the state has them too
     */
    public static List<Deferral> around(
            Collection<Node> built,
            Project project,
            EarlierState state,
            Function<String, Collection<TableName>> existing) {
        Set<String> ids = built.stream().map(Node::id).collect(Collectors.toSet());
        Map<String, Set<TableName>> known = new HashMap<>();
        return of(
                        project.nodes().stream()
                                .filter(node -> !ids.contains(node.id()))
                                .toList(),
                        project,
                        state)
                .stream()
                .filter(deferral -> !deferral.own().equals(deferral.earlier()))
                .filter(deferral -> !known.computeIfAbsent(
                                deferral.own().database(), database -> Set.copyOf(existing.apply(database)))
                        .contains(deferral.own()))
                .toList();
    }

    /** One for each of the nodes that has a table both now and in the state. */
    public static List<Deferral> of(List<Node> nodes, Project project, EarlierState state) {
        JsonNode earlier = state.get(Artifact.MANIFEST).path("nodes");
        return nodes.stream()
                .filter(node -> node.kind().hasTable() && node.config().materialized() != Materialization.EPHEMERAL)
                .filter(node -> node.table().isInGlue())
                .filter(node -> earlier.has(node.id())
                        && !earlier.path(node.id())
                                .at("/config/materialized")
                                .asText()
                                .equals("ephemeral"))
                .map(node -> new Deferral(node.table(), tableOf(earlier.path(node.id()), project, state)))
                .toList();
    }

    private static TableName tableOf(JsonNode node, Project project, EarlierState state) {
        String id = node.path("unique_id").asText();
        String catalog = node.path("database").asText();
        if (!catalog.equalsIgnoreCase(
                String.valueOf(project.manifest().entry(id).get("database")))) {
            throw new PartitaException(
                    "In the state '%s', %s is in the catalog '%s', and a run can defer only within its own. Use a state of this catalog"
                            .formatted(state.place(), id, catalog));
        }
        return new TableName(node.path("schema").asText(), node.path("alias").asText());
    }

    /** As {@link io.partita.compile.RunContext#standIns} takes them. */
    public static Map<TableName, TableName> standIns(List<Deferral> deferrals) {
        return deferrals.stream().collect(Collectors.toMap(Deferral::own, Deferral::earlier, (first, _) -> first));
    }
}
