package io.partita.schedule;

import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import io.partita.task.Reports;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Which of a project execution's tasks have ended, and how.
 *
 * @param stopped the tasks that failed, or were skipped for that reason: their descendants cannot run
 * @param verdicts the reports of tasks that never ran, or whose execution failed without reporting an error
 */
record Progress(Set<Integer> ended, Set<Integer> stopped, Map<Integer, Reports> verdicts) {
    static Progress load(ObjectStore store, S3Path invocation) {
        return store.findJson(pathIn(invocation), Progress.class)
                .orElseGet(() -> new Progress(new HashSet<>(), new HashSet<>(), new HashMap<>()));
    }

    void save(ObjectStore store, S3Path invocation) {
        store.writeJson(pathIn(invocation), this);
    }

    private static S3Path pathIn(S3Path invocation) {
        return invocation.resolve("progress.json");
    }
}
