package io.partita.local.s3;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

class KeyPageTest extends S3Fixture {
    @Test
    void aPrefixIsPlainText() {
        List.of("batch=1/a", "batch=10/a", "batch=2/a").forEach(key -> put(key, ""));
        assertThat(keys("batch=1")).containsExactly("batch=1/a", "batch=10/a");
        assertThat(keys("batch=1/")).containsExactly("batch=1/a");
    }

    @Test
    void sortsByUtf8BytesNotByJavaCharacters() {
        List.of("😀", "Ａ", "é", "a", "Z").forEach(key -> put(key, ""));
        assertThat(keys("")).containsExactly("Z", "a", "é", "Ａ", "😀");
    }

    @Test
    void pagesOverCommonPrefixesWithoutRepeatingOne() {
        List.of("t/a/1", "t/a/2", "t/b", "t/c/1", "t/c/d/2", "u").forEach(key -> put(key, ""));
        assertThat(s3.listObjectsV2Paginator(request ->
                        request.bucket(BUCKET).prefix("t/").delimiter("/").maxKeys(1)))
                .extracting(page -> page.contents().isEmpty()
                        ? page.commonPrefixes().getFirst().prefix()
                        : page.contents().getFirst().key())
                .containsExactly("t/a/", "t/b", "t/c/");
    }

    @Test
    void version1ResumesFromItsMarker() {
        List.of("a/1", "a/2", "b/1", "c").forEach(key -> put(key, ""));
        String marker = s3.listObjects(
                        request -> request.bucket(BUCKET).delimiter("/").maxKeys(1))
                .nextMarker();
        ListObjectsResponse rest =
                s3.listObjects(request -> request.bucket(BUCKET).delimiter("/").marker(marker));
        assertThat(rest.commonPrefixes()).extracting(CommonPrefix::prefix).containsExactly("b/");
        assertThat(rest.contents()).extracting(S3Object::key).containsExactly("c");
        assertThat(rest.isTruncated()).isFalse();
    }

    @Test
    void encodesKeysWhenAsked() {
        List.of("a", "b +%2F\u0001é").forEach(key -> put(key, ""));
        assertThat(s3.listObjectsV2(request ->
                                request.bucket(BUCKET).startAfter("a").encodingType(EncodingType.URL))
                        .contents())
                .extracting(S3Object::key)
                .containsExactly("b +%2F\u0001é");
    }

    @Test
    void givesTimesToTheMillisecond() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        put("a", "");
        assertThat(s3.listObjectsV2(request -> request.bucket(BUCKET))
                        .contents()
                        .getFirst()
                        .lastModified())
                .isBetween(before, Instant.now());
    }

    @Test
    void pagesALargeBucketAThousandAtATime() {
        Buckets buckets = new Buckets(store, new Blobs(store, folder));
        for (int number = 0; number < 20_001; number++) {
            buckets.put(
                    new ObjectName(BUCKET, "p=" + number),
                    new Blob("unread", 0, "0"),
                    Map.of(),
                    new Precondition(Optional.empty(), false));
        }
        List<ListObjectsV2Response> pages =
                s3.listObjectsV2Paginator(request -> request.bucket(BUCKET).maxKeys(5000)).stream()
                        .toList();
        assertThat(pages).hasSize(21);
        assertThat(pages.stream()
                        .flatMap(page -> page.contents().stream())
                        .map(S3Object::key)
                        .distinct()
                        .count())
                .isEqualTo(20_001);
    }
}
