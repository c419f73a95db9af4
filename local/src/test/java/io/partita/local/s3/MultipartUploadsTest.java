package io.partita.local.s3;

import static io.partita.local.gateway.Wire.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;

class MultipartUploadsTest extends S3Fixture {
    private static final byte[] LARGE = new byte[5 << 20];

    static {
        new Random(1).nextBytes(LARGE);
    }

    @Test
    void joinsUploadedAndCopiedPartsOnCompletion() {
        put("source", "0123456789");
        String upload = begin();
        CompletedPart first = upload(upload, 1, LARGE);
        String copied = s3.uploadPartCopy(request -> request.sourceBucket(BUCKET)
                        .sourceKey("source")
                        .copySourceRange("bytes=2-4")
                        .destinationBucket(BUCKET)
                        .destinationKey("big")
                        .uploadId(upload)
                        .partNumber(2))
                .copyPartResult()
                .eTag();
        assertThat(keys("big")).isEmpty();
        assertThat(complete(upload, first, part(2, copied))).endsWith("-2\"");
        assertThat(s3.getObjectAsBytes(request -> request.bucket(BUCKET).key("big"))
                        .asByteArray())
                .isEqualTo(Bytes.concat(LARGE, "234".getBytes(UTF_8)));
    }

    @Test
    void refusesPartsThatAreSmallOutOfOrderOrUnknown() {
        String upload = begin();
        CompletedPart first = upload(upload, 1, new byte[1]);
        CompletedPart second = upload(upload, 2, new byte[2]);
        assertRefused("EntityTooSmall", () -> complete(upload, first, second));
        assertRefused("InvalidPartOrder", () -> complete(upload, second, first));
        assertRefused("InvalidPart", () -> complete(upload, part(1, second.eTag())));
        assertRefused("InvalidArgument", () -> upload(upload, 10_001, new byte[1]));
    }

    @Test
    void anAbortedUploadLeavesNothing() throws IOException {
        String upload = begin();
        CompletedPart part = upload(upload, 1, new byte[1]);
        s3.abortMultipartUpload(request -> request.bucket(BUCKET).key("big").uploadId(upload));
        assertRefused("NoSuchUpload", () -> complete(upload, part));
        store.close();
        assertThat(blobFiles()).isEmpty();
    }

    @Test
    void anObjectOverTheLimitNeedsPartsToBeWrittenOrCopied() {
        assertRefused("EntityTooLarge", () -> put("big", "x".repeat(MAX_TRANSFER + 1)));
        String upload = begin();
        complete(upload, upload(upload, 1, LARGE), upload(upload, 2, LARGE));
        assertRefused(
                "InvalidRequest",
                () -> s3.copyObject(request -> request.sourceBucket(BUCKET)
                        .sourceKey("big")
                        .destinationBucket(BUCKET)
                        .destinationKey("copy")));
    }

    private String begin() {
        return s3.createMultipartUpload(request -> request.bucket(BUCKET).key("big"))
                .uploadId();
    }

    private CompletedPart upload(String upload, int number, byte[] content) {
        return part(
                number,
                s3.uploadPart(
                                request -> request.bucket(BUCKET)
                                        .key("big")
                                        .uploadId(upload)
                                        .partNumber(number),
                                RequestBody.fromBytes(content))
                        .eTag());
    }

    private String complete(String upload, CompletedPart... parts) {
        return s3.completeMultipartUpload(request ->
                        request.bucket(BUCKET).key("big").uploadId(upload).multipartUpload(all -> all.parts(parts)))
                .eTag();
    }

    private static CompletedPart part(int number, String etag) {
        return CompletedPart.builder().partNumber(number).eTag(etag).build();
    }
}
