package io.partita.commit;

import com.google.common.collect.Lists;
import io.partita.journal.PublishPlan.Copy;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.Partitions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Pieces of a publish that every format may need. */
public final class CommonPieces {
    private static final long COPY_BYTES_PER_PIECE = 2L << 30;

    private CommonPieces() {}

    public static Runnable deleting(ObjectStore store, List<Copy> copies) {
        return () -> store.delete(Lists.transform(copies, Copy::to));
    }

    public static List<Runnable> copying(ObjectStore store, List<Copy> copies) {
        return copyPieces(copies).stream()
                .<Runnable>map(chunk ->
                        () -> Parallel.each(chunk, copy -> store.copy(copy.from(), copy.to(), copy.bytes())))
                .toList();
    }

    public static List<Runnable> concat(List<Runnable> first, List<Runnable> then) {
        return Stream.concat(first.stream(), then.stream()).toList();
    }

    private static List<List<Copy>> copyPieces(List<Copy> copies) {
        List<List<Copy>> chunks = new ArrayList<>();
        long bytes = 0;
        for (Copy copy : copies) {
            if (chunks.isEmpty() || chunks.getLast().size() == Partitions.PER_WRITE || bytes > COPY_BYTES_PER_PIECE) {
                chunks.add(new ArrayList<>());
                bytes = 0;
            }
            chunks.getLast().add(copy);
            bytes += copy.bytes();
        }
        return chunks;
    }
}
