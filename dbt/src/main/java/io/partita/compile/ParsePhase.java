package io.partita.compile;

import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.compile.Warehouse.Relation;
import io.partita.project.Configs;
import io.partita.project.Settings;
import io.partita.project.Trees;
import io.partita.template.value.Limits;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The rendering that only records. As in dbt, every ref answers the node's own relation, and no query runs. */
final class ParsePhase extends Phase {
    private static final Warehouse EMPTY = new Warehouse() {
        @Override
        public Optional<Relation> describe(TableName table) {
            return Optional.empty();
        }

        @Override
        public List<TableName> list(String database) {
            return List.of();
        }

        @Override
        public QueryResult query(String sql) {
            return new QueryResult(List.of(), List.of(), List.of(), 0);
        }
    };

    private final Set<Reference> references = new LinkedHashSet<>();
    private final Set<String> inputs = new TreeSet<>();
    private Settings config;
    private Settings called;

    ParsePhase(ParsedNode draft, RunContext run) {
        super(draft, offline(run.invocationId(), run.startedAt(), run.fullRefresh()));
        this.config = Settings.of(draft.declaration().file(), null);
        this.called = config;
    }

    /** A run that sees no tables and prints nothing. */
    static RunContext offline(String invocationId, Instant startedAt, boolean fullRefresh) {
        return new RunContext(EMPTY, invocationId, startedAt, fullRefresh, Map.of(), null, _ -> {});
    }

    @Override
    RelationValue self() {
        return resource().relation();
    }

    @Override
    RelationValue resolve(Reference reference) {
        Limits.spend(50);
        references.add(reference);
        return self();
    }

    @Override
    void configure(Settings more) {
        Limits.spend(20L + config.keys().size());
        called = Configs.replace(called, more);
        // Tags and hooks add up, and copying holds their sum to the limits of one value.
        config = Settings.of(
                config.place(), Trees.copy(Configs.merge(config, more).values()));
    }

    @Override
    void read(String input) {
        inputs.add(input);
    }

    @Override
    Object graph() {
        return new LinkedHashMap<String, Object>();
    }

    @Override
    Map<String, @Nullable Object> entry() {
        return NodeView.of(resource());
    }

    Settings called() {
        return called;
    }

    Settings config() {
        return config;
    }

    List<Reference> references() {
        return List.copyOf(references);
    }

    Set<String> inputs() {
        return Collections.unmodifiableSet(inputs);
    }
}
