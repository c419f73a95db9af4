package io.partita.schedule;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Retry;
import io.partita.journal.Entry;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.project.Node;
import io.partita.spi.Parallel;
import io.partita.state.StackStates;
import io.partita.task.Invocation;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds in the journals what rollbacks have undone since the run that is retried. Its results call those tables built. If
 * it was a retry itself, they do not even list what the tries before it had built.
 *
 * @param request the retry's, whose run key all tries but the first have
 * @param execution the retry's project execution
 */
record UndoneTries(StackStates states, RunRequest request, String execution, Retry retry) {

    /** The results as they are true now. */
    Retry amended(Consumer<String> warn) {
        if (!request.command().builds()) {
            return retry;
        }
        Set<String> listed = retry.ids();
        List<Node> nodes = states.project().nodes().stream()
                .filter(node -> node.isFor(Command.ROLLBACK))
                .toList();
        List<List<Entry>> undone = Parallel.map(nodes, node -> undone(node, listed.contains(node.id())));
        SetMultimap<String, String> byRun = LinkedHashMultimap.create();
        for (int index = 0; index < nodes.size(); index++) {
            Node node = nodes.get(index);
            undone.get(index).forEach(entry -> byRun.put(entry.madeBy(), node.id()));
            if (!undone.get(index).isEmpty()) {
                warn.accept(node.name() + " is built again, as it has been rolled back since");
            }
        }
        Retry amended = retry;
        for (String run : byRun.keySet()) {
            amended = amended.skipping(byRun.get(run), states.resultsOf(run).filter(this::isTry));
        }
        return amended;
    }

    /** A table that a try has reused has no entry of it, and counts on the last run before. */
    private List<Entry> undone(Node node, boolean listed) {
        List<Entry> entries = new TableJournal(states.store(), states.bucket(), node.table(), execution)
                .read()
                .entries();
        List<Entry> tries =
                entries.stream().filter(entry -> isOfATry(entry, node)).toList();
        List<Entry> undone = (tries.isEmpty() && listed ? entries : tries)
                .stream()
                        .filter(this::isUndoneSince)
                        .filter(entry ->
                                !tries.isEmpty() || entry.opening().startedAt().isBefore(retry.startedAt()))
                        .toList();
        // Building it once more could double what another run has added in the meantime.
        boolean builtAgain = !undone.isEmpty()
                && entries.subList(entries.indexOf(undone.getLast()) + 1, entries.size()).stream()
                        .anyMatch(entry -> entry.state() == State.PUBLISHED
                                && !isUndoneSince(entry)
                                && !entry.opening().onRerun().isOfATrial()
                                && !isOfATry(entry, node));
        return builtAgain && !node.isMicrobatch() ? List.of() : undone;
    }

    /** A build finishes a rollback that was cut short. */
    private boolean isUndoneSince(Entry entry) {
        return entry.standing() == Standing.TO_ROLL_BACK
                || entry.state() == State.ROLLING_BACK
                || (entry.state() == State.ROLLED_BACK && entry.since().isAfter(retry.startedAt()));
    }

    /** A period's key has its time at the end. */
    private boolean isOfATry(Entry entry, Node node) {
        String machine = execution.substring(0, execution.lastIndexOf(':') + 1);
        String key = entry.opening().runKey();
        return isTry(
                Invocation.idOf(machine + entry.madeBy()),
                key != null && node.isMicrobatch() ? key.replaceFirst("/[^/]*$", "") : key);
    }

    private boolean isTry(Retry results) {
        return isTry(
                results.invocationId(),
                results.argument(RunOption.RUN_KEY.dbtName()).orElse(null));
    }

    private boolean isTry(String invocationId, @Nullable String runKey) {
        return invocationId.equals(retry.invocationId())
                || requireNonNullElse(runKey, Retry.keyAfter(invocationId)).equals(request.runKey());
    }
}
