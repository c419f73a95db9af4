package io.partita.reuse;

import static java.util.Objects.requireNonNull;

import io.partita.base.TableName;
import io.partita.lineage.Alignment;
import io.partita.lineage.Difference;
import io.partita.lineage.Key;
import io.partita.lineage.Reach;
import io.partita.lineage.Unproved;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.reuse.Finding.OfTable;
import io.partita.reuse.Records.Made;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.task.Task;
import io.partita.version.Seen;
import io.partita.version.SeenView;
import io.partita.version.Version;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a task's nodes are made from with their records.
 *
 * @param foreseen for a plan, how the build would change a table before this task
 */
public record Surveyor(Recipes recipes, Function<TableName, Difference> foreseen) {
    public Surveyor(Recipes recipes) {
        this(recipes, _ -> Difference.NONE);
    }

    /** Takes the SELECT of the task's model, if it has one. */
    public Finding survey(Task task, String sql) {
        OfTable table = task.hasTable() ? ofTable(task, () -> sql) : null;
        Set<Integer> passed = new HashSet<>();
        Map<Integer, Finding.OfTest> toRecord = new HashMap<>();
        for (int place = 0; place < task.tests().size(); place++) {
            Node test = node(task.tests().get(place).node());
            try {
                if (table != null && !table.isReused()) {
                    if (table.recipe() != null) {
                        Recipe recipe = recipes.ofTest(test, node(task.node()), sql);
                        toRecord.put(place, ofTest(test, recipe));
                    }
                } else if (hasPassed(test)) {
                    passed.add(place);
                } else {
                    toRecord.put(place, ofTest(test, recipes.ofTest(test)));
                }
            } catch (Unproved _) {
                // It runs, now and next time.
            }
        }
        return new Finding(table, passed, toRecord);
    }

    public OfTable ofTable(Task task, Supplier<String> select) {
        Node node = node(task.node());
        String sql;
        Recipe recipe;
        try {
            recipes.requireReusable(task);
            sql = select.get();
            recipe = recipes.ofTable(node, sql);
        } catch (Unproved unknown) {
            return OfTable.unknown(unknown.why());
        }
        TableDefinition live = null;
        Version before = null;
        try {
            live = lookout().find(node.table()).orElseThrow(() -> new Unproved("it does not exist yet"));
            before = lookout().look(node.table()).version();
            Recipe earlier = earlier(task, recipe);
            Map<TableName, List<Difference>> changed = changedInputs(recipe, earlier);
            if (node.config().materialized() == Materialization.VIEW) {
                requireSteadyColumns(sql);
            }
            if (changed.isEmpty()) {
                return OfTable.REUSED;
            }
            String reason = new Reasons(lookout(), foreseen, node.table(), earlier).of(changed);
            return new OfTable(reason, recipe, live, before, reach(node, sql, recipe, changed, reason));
        } catch (Unproved whole) {
            return new OfTable(whole.why(), recipe, live, before, null);
        }
    }

    /** Whether a table is as a build would leave it. */
    boolean isCurrent(Task task, Supplier<String> select) {
        if (records().find(records().ofTable(task.table())).orElse(null) instanceof Made made) {
            recipes.requireReusable(task);
            Recipe recipe = recipes.ofTable(node(task.node()), select.get());
            return changedInputs(recipe, vouchedFor(made, task, recipe)).isEmpty();
        }
        return false;
    }

    boolean hasPassed(Node test) {
        return records()
                .find(records().ofTest(test))
                .map(Made::recipe)
                .filter(earlier -> {
                    Recipe recipe = recipes.ofTest(test);
                    return recipe.changeSince(earlier).isEmpty()
                            && changedInputs(recipe, earlier).isEmpty();
                })
                .isPresent();
    }

    private void requireSteadyColumns(String view) {
        for (TableName table : recipes.parse(view).tables()) {
            if (foreseen.apply(table).isWhole()) {
                throw new Unproved("the columns of " + table + " may change");
            }
        }
    }

    private Recipe earlier(Task task, Recipe recipe) {
        Made made = records()
                .find(records().ofTable(task.table()))
                .orElseThrow(() -> unrecorded(task, recipe, "there is no record of a build with --reuse"));
        return vouchedFor(made, task, recipe);
    }

    private static Unproved unrecorded(Task task, Recipe recipe, String why) {
        return new Unproved(recipe.reads(task.table()) ? Reasons.ADDS_TO_ITSELF : why);
    }

    /** The record's recipe, provided that it made the table as it is, and differs from today's only in its inputs. */
    private Recipe vouchedFor(Made made, Task task, Recipe recipe) {
        if (recipes.invocation().request().fullRefresh()) {
            throw new Unproved("it is a full refresh");
        }
        if (task.fullRefresh()) {
            throw new Unproved("its config has full_refresh=true");
        }
        recipe.changeSince(made.recipe()).ifPresent(change -> {
            throw new Unproved(change);
        });
        if (!lookout().label(task.table()).equals(made.label())
                || !lookout().since(task.table(), requireNonNull(made.table())).isNone()) {
            throw unrecorded(task, recipe, "its table has changed since its last build with --reuse");
        }
        return made.recipe();
    }

    private Map<TableName, List<Difference>> changedInputs(Recipe recipe, Recipe earlier) {
        Map<TableName, List<Difference>> changed = new LinkedHashMap<>();
        for (Recipe.Input input : recipe.inputs()) {
            List<Difference> differences = Stream.of(
                            lookout().since(input.table(), earlier.versionOf(input.table())),
                            foreseen.apply(input.table()))
                    .filter(difference -> !difference.isNone())
                    .toList();
            if (!differences.isEmpty()) {
                changed.put(input.table(), differences);
            }
        }
        return changed;
    }

    /** Null if it goes without saying that the model is not built in part. */
    private @Nullable Reach reach(
            Node node, String sql, Recipe recipe, Map<TableName, List<Difference>> changed, String reason) {
        if (node.config().materialized() != Materialization.TABLE
                || changed.values().stream().flatMap(List::stream).anyMatch(Difference::isWhole)) {
            return null;
        }
        try {
            List<Key> keys = Lookout.reading(node.table(), lookout().look(node.table())::keys);
            if (keys.isEmpty()) {
                throw new Unproved("its lack of partitioned_by");
            }
            if (ProjectionSettings.isProjected(lookout().entry(node.table()))) {
                throw new Unproved("its partition projection");
            }
            if (recipe.reads(node.table())) {
                throw new Unproved("a query of its own table");
            }
            return Alignment.of(recipes.parse(sql), keys, new Changed(lookout(), changed));
        } catch (Unproved obstacle) {
            throw new Unproved(Reasons.despite(reason, obstacle));
        }
    }

    private Finding.OfTest ofTest(Node test, Recipe recipe) {
        return new Finding.OfTest(
                records().ofTest(test), recipe.with(input -> input.version().withoutPartitions()));
    }

    private Node node(String id) {
        return recipes.project().node(id);
    }

    private Lookout lookout() {
        return recipes.lookout();
    }

    private Records records() {
        return new Records(lookout().store(), recipes.bucket());
    }

    private record Changed(Lookout lookout, Map<TableName, List<Difference>> differences) implements Alignment.Inputs {
        @Override
        public Alignment.Input get(TableName name) {
            Seen seen = lookout.look(name);
            return seen instanceof SeenView view
                    ? new Alignment.View(view.query(), view.columns())
                    : new Alignment.Stored(seen.columns(), differences.getOrDefault(name, List.of()));
        }

        @Override
        public Set<List<String>> partitions(TableName name, Difference difference) {
            Seen seen = lookout.look(name);
            return Lookout.reading(name, () -> seen.keys().equals(difference.keys()) ? seen.partitions() : Set.of());
        }
    }
}
