package io.partita.reuse;

import static java.util.stream.Collectors.joining;

import io.partita.base.TableName;
import io.partita.lineage.Difference;
import io.partita.lineage.Unproved;
import io.partita.report.Figures;
import io.partita.version.Seen;
import io.partita.version.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Says how a model's inputs have changed.
 *
 * @param foreseen for a plan, how the build would change a table before this model
 * @param earlier what the model was last built from
 */
record Reasons(Lookout lookout, Function<TableName, Difference> foreseen, TableName own, Recipe earlier) {
    static final String ADDS_TO_ITSELF =
            "it adds to its table or reads it, and so is reused only after a run that has changed nothing";

    private static final int MAX_NAMED_INPUTS = 3;

    /** Says why a table is built whole although only some partitions of its inputs have changed. */
    static String despite(String change, Unproved obstacle) {
        return change + "; it is built whole because of " + obstacle.why();
    }

    /** Those that have changed as a whole come first, as they decide how much is built. */
    String of(Map<TableName, List<Difference>> changed) {
        String named = changed.entrySet().stream()
                .sorted(Comparator.comparing(input -> !isWhole(input.getValue())))
                .limit(MAX_NAMED_INPUTS)
                .map(input -> of(input.getKey(), input.getValue()))
                .collect(joining(", "));
        return changed.size() > MAX_NAMED_INPUTS ? named + ", and others" : named;
    }

    private String of(TableName input, List<Difference> differences) {
        if (input.equals(own)) {
            return ADDS_TO_ITSELF;
        }
        String change = input + (foreseen.apply(input).isNone() ? " has changed" : " would change");
        if (!isWhole(differences)) {
            long partitions = differences.stream()
                    .flatMap(difference -> difference.partitions().stream())
                    .distinct()
                    .count();
            return change + " in " + Figures.count(partitions, "partition", "partitions");
        }
        if (foreseen.apply(input).isWhole()) {
            return change + " as a whole";
        }
        Seen now = lookout.look(input);
        Version then = earlier.versionOf(input);
        if (!then.equals(Version.UNKNOWN) && !then.shape().equals(now.version().shape())) {
            return input + " has been replaced or altered";
        }
        return change
                + (Lookout.reading(input, now::keys).isEmpty()
                        ? " and has no partitions"
                        : " in a way that cannot be traced to partitions");
    }

    private static boolean isWhole(List<Difference> differences) {
        return differences.stream().anyMatch(Difference::isWhole);
    }
}
