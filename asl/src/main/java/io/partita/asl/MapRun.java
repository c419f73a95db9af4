package io.partita.asl;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One attempt of an inline Map state. The first iteration to fail aborts the others. */
final class MapRun {
    private static final int MAX_CONCURRENCY = 40;

    private final Branch parent;
    private final MachineState.MapState map;
    private final Visit visit;
    private final Cancellation siblings = new Cancellation();
    private final AtomicInteger nextIndex = new AtomicInteger();
    private final Map<Integer, JsonNode> outputs = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable RuntimeException> firstFailure = new AtomicReference<>();

    MapRun(Branch parent, MachineState.MapState map, Visit visit) {
        this.parent = parent;
        this.map = map;
        this.visit = visit;
    }

    JsonNode run() {
        List<JsonNode> inputs = inputs();
        int workers = Math.min(inputs.size(), concurrency());
        parent.record("MapStateStarted", History.details().put("length", inputs.size()));
        JsonNode result = parent.cancellation().during(() -> iterate(inputs, workers), siblings::cancel);
        Payloads.text(result, visit.name());
        parent.record("MapStateSucceeded", null);
        return result;
    }

    private List<JsonNode> inputs() {
        JsonNode items = map.items() == null ? visit.input() : visit.evaluate(map.items());
        if (!items.isArray()) {
            throw new StateFailure(
                    StateFailure.QUERY_EVALUATION_ERROR, "The input of '" + visit.name() + "' must be an array.");
        }
        JsonTemplate selector = map.itemSelector();
        return IntStream.range(0, items.size())
                .mapToObj(index -> selector == null
                        ? items.get(index)
                        : visit.withItem(index, items.get(index)).evaluate(selector))
                .toList();
    }

    private int concurrency() {
        int asked = map.maxConcurrency() == null
                ? 0
                : visit.evaluate(map.maxConcurrency()).intValue();
        return asked == 0 ? MAX_CONCURRENCY : Math.min(asked, MAX_CONCURRENCY);
    }

    private JsonNode iterate(List<JsonNode> inputs, int workers) {
        parent.host().inParallel(workers, () -> work(inputs));
        parent.cancellation().check();
        RuntimeException failure = firstFailure.get();
        if (failure != null) {
            parent.record("MapStateFailed", null);
            throw failure;
        }
        return Json.MAPPER
                .createArrayNode()
                .addAll(IntStream.range(0, inputs.size())
                        .mapToObj(index -> requireNonNull(outputs.get(index)))
                        .toList());
    }

    private void work(List<JsonNode> inputs) {
        try {
            for (int index = nextIndex.getAndIncrement(); index < inputs.size(); index = nextIndex.getAndIncrement()) {
                siblings.check();
                outputs.put(index, iteration(index, inputs.get(index)));
            }
        } catch (RuntimeException e) {
            firstFailure.compareAndSet(null, e);
            siblings.cancel();
        }
    }

    private JsonNode iteration(int index, JsonNode input) {
        Branch branch = parent.fork(siblings);
        ObjectNode details = History.details().put("name", visit.name()).put("index", index);
        branch.record("MapIterationStarted", details);
        try {
            JsonNode output = branch.run(map.processor(), input);
            branch.record("MapIterationSucceeded", details);
            return output;
        } catch (StateFailure | CancellationException e) {
            branch.record(e instanceof StateFailure ? "MapIterationFailed" : "MapIterationAborted", details);
            throw e;
        }
    }
}
