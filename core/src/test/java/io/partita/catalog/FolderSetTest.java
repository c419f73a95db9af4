package io.partita.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderSetTest {
    private static List<S3Path> partitions(int count) {
        return IntStream.range(0, count)
                .mapToObj(k -> S3Path.parse("s3://b/t/run/a=1/k=" + k))
                .toList();
    }

    @Test
    void manySiblingsAreListedThroughTheirParentAndFewOneByOne() {
        assertThat(new FolderSet(partitions(50)).roots()).containsExactly(S3Path.parse("s3://b/t/run"));
        assertThat(new FolderSet(partitions(3)).roots()).containsExactlyInAnyOrderElementsOf(partitions(3));
    }

    @Test
    void listingTheParentDoesNotWidenTheSet() {
        FolderSet set = new FolderSet(partitions(50));

        assertThat(set.covers(S3Path.parse("s3://b/t/run/a=1/k=5/file"))).isTrue();
        assertThat(set.covers(S3Path.parse("s3://b/t/run/a=1/k=50/file"))).isFalse();
    }

    @Test
    void aFolderWithinAnotherIsNotListedTwice() {
        assertThat(new FolderSet(List.of(S3Path.parse("s3://b/t"), S3Path.parse("s3://b/t/run"))).roots())
                .containsExactly(S3Path.parse("s3://b/t"));
    }

    @Test
    void aFolderOverlapsThoseThatItHoldsOrLiesIn() {
        FolderSet set = new FolderSet(partitions(1));

        assertThat(Stream.of("s3://b", "s3://b/t", "s3://b/t/run/a=1/k=0", "s3://b/t/run/a=1/k=0/x")
                        .map(S3Path::parse))
                .allMatch(set::overlaps);
        assertThat(Stream.of("s3://c", "s3://b/t2", "s3://b/t/run/a=1/k=01").map(S3Path::parse))
                .noneMatch(set::overlaps);
    }

    @ParameterizedTest
    @CsvSource({"a, 1, true", "sub/a, 1, true", "a, 0, false", "_SUCCESS, 1, false", ".tmp/a, 1, false"})
    void onlyAFileThatQueriesReadCountsAsRows(String name, long bytes, boolean read) {
        S3Path folder = S3Path.parse("s3://b/_lake/t");

        assertThat(new FolderSet(List.of(folder))
                        .isRead(new ObjectStore.Listed(folder.resolve(name), bytes, Instant.EPOCH, "")))
                .isEqualTo(read);
    }
}
