package io.partita.infra;

import static com.google.common.collect.Streams.concat;
import static io.partita.infra.Grant.allow;

import io.partita.base.S3Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rights in S3 for each thing that can be done in some folders.
 *
 * @param keys any of them may encrypt any of the buckets, an existing one of the stack's too
 */
record FileGrants(Names names, List<String> keys) {
    /** Not narrowed to the folders: without the right to list its bucket, a missing object is reported as forbidden. */
    Stream<Grant> list(List<S3Path> folders) {
        return allow(buckets(folders), "s3:ListBucket");
    }

    Stream<Grant> read(List<S3Path> folders) {
        return concat(list(folders), allow(objects(folders), "s3:GetObject"), allow(keys.stream(), "kms:Decrypt"));
    }

    Stream<Grant> readThroughAthena(List<S3Path> folders) {
        return concat(read(folders), allow(buckets(folders), "s3:GetBucketLocation"));
    }

    /** For small objects, which are never uploaded in parts. */
    Stream<Grant> put(Stream<String> objects) {
        return concat(allow(objects, "s3:PutObject"), allow(keys.stream(), "kms:GenerateDataKey"));
    }

    Stream<Grant> readAndPut(List<S3Path> folders) {
        return concat(read(folders), put(objects(folders)));
    }

    Stream<Grant> write(List<S3Path> folders) {
        return concat(put(objects(folders)), allow(objects(folders), "s3:AbortMultipartUpload"));
    }

    /** Adds what AWS documents for Athena's writes. */
    Stream<Grant> writeThroughAthena(List<S3Path> folders) {
        return concat(
                write(folders),
                allow(buckets(folders), "s3:GetBucketLocation", "s3:ListBucketMultipartUploads"),
                allow(objects(folders), "s3:ListMultipartUploadParts"));
    }

    Stream<Grant> delete(List<S3Path> folders) {
        return allow(objects(folders), "s3:DeleteObject");
    }

    Stream<String> objects(List<S3Path> folders) {
        return folders.stream().map(names::objectsArn);
    }

    private Stream<String> buckets(List<S3Path> folders) {
        return folders.stream().map(names::bucketArn);
    }
}
