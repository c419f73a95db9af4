package io.partita.compile;

import io.partita.api.RunOption;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.project.ResourceType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rendering that gives SQL: refs resolve to tables, and templates may ask the warehouse. */
final class RunPhase extends Phase {
    private final Manifest manifest;
    private final List<String> queries = new ArrayList<>();
    private final Map<String, ParsedNode> ephemerals = new LinkedHashMap<>();

    RunPhase(Manifest manifest, ParsedNode resource, RunContext run) {
        super(resource, run);
        this.manifest = manifest;
    }

    /** The ephemeral models that were referred to, in order of first use. */
    List<ParsedNode> ephemerals() {
        return List.copyOf(ephemerals.values());
    }

    @Override
    RelationValue self() {
        return relationOf(resource());
    }

    @Override
    RelationValue resolve(Reference reference) {
        ParsedNode target = manifest.require(reference, resource());
        if (run().readsWithinQuery(target.relation().tableName())) {
            return relationOf(target);
        }
        if (reference instanceof Reference.Ref && !mayRead(target)) {
            throw new PartitaException(reference + " is only reached while running, so the order of models cannot allow"
                    + " for it. Add this line to " + resource().declaration().file() + ": -- depends_on: {{ "
                    + reference
                    + " }}");
        }
        RelationValue relation = relationOf(target);
        if (target.isEphemeral()) {
            ephemerals.putIfAbsent(target.id(), target);
            relation = RelationValue.cte(Ctes.name(target));
        }
        return narrowed(relation, target.config().text("event_time").orElse(null));
    }

    /** Keeps the rows that a trial and a microbatch read. As in dbt, a sample narrows the inputs of models and snapshots alone. */
    private RelationValue narrowed(RelationValue whole, @Nullable String eventTime) {
        if (manifest.request().flag(RunOption.EMPTY)) {
            return whole.where("false");
        }
        if (eventTime == null) {
            return whole;
        }
        RelationValue sampled = SampleWindow.of(manifest.request(), run().startedAt())
                .filter(_ -> resource().type().isRefTarget())
                .map(window -> whole.where(window.condition(eventTime)))
                .orElse(whole);
        return run().period() instanceof Period period && !resource().isEphemeral()
                ? sampled.where(period.condition(eventTime))
                : sampled;
    }

    private boolean mayRead(ParsedNode target) {
        return resource().type() == ResourceType.OPERATION
                || target.id().equals(resource().id())
                || manifest.parents(resource()).contains(target.id());
    }

    RelationValue relationOf(ParsedNode target) {
        TableName standIn = run().standIns().get(target.relation().tableName());
        // Only a unit test stands in for a table of another catalog.
        if (standIn == null
                || (target.relation().isElsewhere() && !standIn.database().isEmpty())) {
            return target.relation();
        }
        return standIn.database().isEmpty()
                ? target.relation().within(standIn.table())
                : RelationValue.of(target.relation().database(), standIn.database(), standIn.table());
    }

    @Override
    Object graph() {
        return manifest.view().graph();
    }

    @Override
    Map<String, @Nullable Object> entry() {
        return manifest.has(resource().id())
                ? NodeView.copy(manifest.view().entry(resource().id()))
                : NodeView.of(resource());
    }

    @Override
    void ran(String sql) {
        queries.add(sql);
    }

    List<String> queries() {
        return queries;
    }
}
