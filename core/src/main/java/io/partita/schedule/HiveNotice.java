package io.partita.schedule;

import static java.util.stream.Collectors.joining;

import io.partita.project.Materialization;
import io.partita.project.Node;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Names the selected tables that maintenance passes over. */
final class HiveNotice {
    private static final int MAX_NAMES = 20;

    private HiveNotice() {}

    static Optional<String> about(List<Node> selected) {
        List<Node> others = selected.stream()
                .filter(node -> node.table().isInGlue())
                .filter(node -> node.kind().hasTable() && node.config().iceberg() == null)
                .toList();
        Stream<Node> hive = others.stream()
                .filter(node -> node.refusal() == null
                        && node.config().materialized() != Materialization.VIEW
                        && node.config().materialized() != Materialization.CUSTOM
                        && node.config().materialized() != Materialization.EPHEMERAL);
        // A refused node has the default config, so nobody knows what kind of table it is.
        Stream<Node> refused = others.stream().filter(node -> node.refusal() != null);
        String notice = Stream.concat(
                        naming("maintain leaves Hive tables alone, as their own runs delete their old files", hive),
                        naming("maintain leaves out what cannot be run (`partita run` says why)", refused))
                .collect(joining("; "));
        return notice.isEmpty() ? Optional.empty() : Optional.of(notice);
    }

    private static Stream<String> naming(String what, Stream<Node> nodes) {
        List<String> names = nodes.map(Node::name).toList();
        String more = names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : "";
        return names.isEmpty()
                ? Stream.empty()
                : Stream.of(what + ": " + names.stream().limit(MAX_NAMES).collect(joining(", ")) + more);
    }
}
