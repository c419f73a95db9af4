package io.partita.reuse;

import io.partita.base.S3Path;
import io.partita.lineage.Reach;
import io.partita.spi.TableDefinition;
import io.partita.version.Version;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a task has found out before its first query.
 *
 * @param table absent for a task of tests alone
 * @param passed the places of the tests that have passed on the same inputs
 * @param toRecord by their places, the other tests whose pass is worth recording
 */
public record Finding(@Nullable OfTable table, Set<Integer> passed, Map<Integer, OfTest> toRecord) {
    /**
     * What has to be done for a table.
     *
     * @param reason why it is built; null if it is reused
     * @param recipe null if the build is not worth recording
     * @param live its entry, and with {@code before} its version, if it is there
     * @param reach set if only some partitions have to be built
     */
    public record OfTable(
            @Nullable String reason,
            @Nullable Recipe recipe,
            @Nullable TableDefinition live,
            @Nullable Version before,
            @Nullable Reach reach) {

        static final OfTable REUSED = new OfTable(null, null, null, null, null);

        static OfTable unknown(String why) {
            return new OfTable(why, null, null, null, null);
        }

        public boolean isReused() {
            return reason == null;
        }
    }

    public record OfTest(S3Path path, Recipe recipe) {}
}
