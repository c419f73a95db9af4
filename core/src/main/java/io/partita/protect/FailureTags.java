package io.partita.protect;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.base.PartitaException;
import io.partita.base.Protection;
import io.partita.compile.Project;
import io.partita.journal.ProtectionChange;
import io.partita.project.LakeConfig;
import io.partita.project.Node;
import io.partita.spi.LakeFormation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Keeps a test's stored failures from anyone who may not see all of the tested tables. A test may put any column under any
 * name, so its table gets only the tags that every one of their columns has: a grant that matches those matches them all.
 */
public record FailureTags(Supplier<Project> project, GuardedCatalog catalog, LakeFormation lake) {
    /** Makes the test's database, without tags that its tables would inherit, and refuses one that has such tags. */
    public void provideDatabase(Node test) {
        String database = test.table().database();
        catalog.createUntaggedDatabase(database);
        if (!exposure().isProtected(test)) {
            return;
        }
        Set<String> excess = Sets.difference(
                lake.tagsOfDatabase(database).keySet(), common(test).keySet());
        if (!excess.isEmpty()) {
            throw new PartitaException(
                    "%s: the failures of %s would inherit the tag %s from the database %s, and so could show more than the tested table does. Remove that tag from the database, give the test another schema, or do not store its failures"
                            .formatted(test.file(), test.name(), String.join(", ", excess), database));
        }
    }

    /** To be called before the test's table is created or given new rows. */
    public void guard(Node test) {
        if (exposure().isProtected(test)) {
            Protection tags = new Protection(common(test), Map.of(), Map.of());
            TagAssigner assignments =
                    new TagAssigner(lake, test.table(), new ProtectionChange(Protection.NONE, tags, true, false));
            catalog.guard(assignments);
            catalog.find(test.table()).ifPresent(_ -> assignments.fill(List.of()));
        }
    }

    /** A source's tags are not the stack's to read, so it shares none. */
    private Map<String, String> common(Node test) {
        return exposure().showsASource(test)
                ? Map.of()
                : exposure().shownBy(test).stream()
                        .filter(node -> node.kind().hasTable())
                        .flatMap(this::tagsOfEachColumn)
                        .reduce((one, other) -> Maps.difference(one, other).entriesInCommon())
                        .orElse(Map.of());
    }

    /** With those that they inherit, as they are and as the next publish leaves them. */
    private Stream<Map<String, String>> tagsOfEachColumn(Node node) {
        if (!catalog.hasDatabase(node.table().database())) {
            return Stream.of(Map.of());
        }
        boolean exists = catalog.find(node.table()).isPresent();
        Protection found = exists ? lake.tagsOf(node.table()) : Protection.NONE;
        Protection next =
                node.config().governance().lakeFormation() instanceof LakeConfig config && config.managesTags()
                        ? config.appliedTo(found)
                        : found;
        Map<String, String> inherited = lake.tagsOfDatabase(node.table().database());
        return Stream.of(exists ? found : next, next).flatMap(state -> {
            Map<String, String> ofTable = Protection.overlaid(inherited, state.tags());
            return Stream.concat(
                    Stream.of(ofTable),
                    state.columnTags().values().stream().map(own -> Protection.overlaid(ofTable, own)));
        });
    }

    private Exposure exposure() {
        return new Exposure(project.get());
    }
}
