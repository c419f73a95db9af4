package io.partita.maintain;

import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import org.jspecify.annotations.Nullable;

/**
 * The sum of a folder's files, as far as it has been listed.
 *
 * @param next S3's token for the next page; null before the first, and after the last
 */
public record FolderSize(long files, long bytes, @Nullable String next, boolean complete) {
    public static final FolderSize UNLISTED = new FolderSize(0, 0, null, false);

    public FolderSize withNextPage(ObjectStore store, S3Path folder) {
        ObjectStore.Page page = store.page(folder, next);
        return new FolderSize(
                files + page.objects().size(),
                bytes
                        + page.objects().stream()
                                .mapToLong(ObjectStore.Listed::bytes)
                                .sum(),
                page.next(),
                page.next() == null);
    }
}
