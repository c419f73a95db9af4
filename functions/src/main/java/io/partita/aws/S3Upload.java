package io.partita.aws;

import io.partita.base.S3Path;
import io.partita.spi.PassingFailure;
import io.partita.spi.Upload;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.NoSuchUploadException;

/** Sends an object in parts, and so in constant memory. */
final class S3Upload extends Upload {
    private static final int PART_BYTES = 16 << 20;

    private final S3Client s3;
    private final S3Path path;
    private final List<CompletedPart> parts = new ArrayList<>();
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private @Nullable String uploadId;

    S3Upload(S3Client s3, S3Path path) {
        this.s3 = s3;
        this.path = path;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (buffer.size() >= PART_BYTES) {
            AwsErrors.translating(this::sendPart);
        }
        buffer.write(bytes, offset, length);
    }

    @Override
    public void complete() {
        AwsErrors.translating(this::sendRest);
    }

    private void sendRest() {
        if (uploadId != null) {
            sendPart();
            try {
                s3.completeMultipartUpload(complete -> complete.bucket(path.bucket())
                        .key(path.key())
                        .uploadId(uploadId)
                        .multipartUpload(all -> all.parts(parts)));
                uploadId = null;
            } catch (NoSuchUploadException _) {
                uploadId = null;
                throw new PassingFailure("The reply to the upload of " + path + " was lost");
            }
        } else if (buffer.size() > 0) {
            s3.putObject(put -> put.bucket(path.bucket()).key(path.key()), RequestBody.fromBytes(buffer.toByteArray()));
        }
    }

    @Override
    public void close() {
        if (uploadId != null) {
            AwsErrors.translating(() -> s3.abortMultipartUpload(
                    abort -> abort.bucket(path.bucket()).key(path.key()).uploadId(uploadId)));
        }
    }

    private void sendPart() {
        if (uploadId == null) {
            uploadId = s3.createMultipartUpload(
                            create -> create.bucket(path.bucket()).key(path.key()))
                    .uploadId();
        }
        int number = parts.size() + 1;
        String tag = s3.uploadPart(
                        part -> part.bucket(path.bucket())
                                .key(path.key())
                                .uploadId(uploadId)
                                .partNumber(number),
                        RequestBody.fromBytes(buffer.toByteArray()))
                .eTag();
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
        buffer.reset();
    }
}
