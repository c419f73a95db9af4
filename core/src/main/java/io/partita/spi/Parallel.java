package io.partita.spi;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs independent calls to the ports a few at a time. */
public final class Parallel {
    private static final int AT_ONCE = 16;

    private Parallel() {}

    /** The results in the order of the items. No call is still under way when this returns or throws. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> call) {
        if (items.size() <= 1) {
            return items.stream().map(call).toList();
        }
        try (ExecutorService pool =
                Executors.newFixedThreadPool(AT_ONCE, Thread.ofVirtual().factory())) {
            List<CompletableFuture<R>> calls = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> call.apply(item), pool))
                    .toList();
            return calls.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Calls a function with each number from 1 to the last. */
    public static <R> List<R> numbered(int last, Function<Integer, R> call) {
        return map(IntStream.rangeClosed(1, last).boxed().toList(), call);
    }

    public static <T> void each(List<T> items, Consumer<T> call) {
        map(items, item -> {
            call.accept(item);
            return item;
        });
    }
}
