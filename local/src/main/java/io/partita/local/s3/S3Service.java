package io.partita.local.s3;

import io.partita.api.LocalNames;
import io.partita.local.gateway.Reply;
import io.partita.local.gateway.RestRequest;
import io.partita.local.gateway.RestService;
import io.partita.local.gateway.Xml;
import io.partita.local.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** S3's API, for unversioned buckets addressed by path. What it does not implement, it refuses by name. */
public final class S3Service implements RestService {
    private static final long MAX_TRANSFER_BYTES = 5L << 30;

    /** Headers that would change a request's outcome, and so must not be passed over. */
    private static final Pattern UNSUPPORTED_HEADER = Pattern.compile("(x-amz-copy-source-)?if-(un)?modified-since"
            + "|x-amz-(if-match-.*|write-offset-bytes|object-lock-.*|server-side-encryption-customer-.*)");

    private final Buckets buckets;
    private final ObjectOperations objects;
    private final MultipartUploads uploads;

    /** @param blobDir the folder for objects' bytes, which belongs with this store and no other */
    public S3Service(Store store, Path blobDir) {
        this(store, blobDir, MAX_TRANSFER_BYTES);
    }

    S3Service(Store store, Path blobDir, long maxTransferBytes) {
        Blobs blobs = new Blobs(store, blobDir);
        buckets = new Buckets(store, blobs);
        Transfers transfers = new Transfers(buckets, blobs, maxTransferBytes);
        objects = new ObjectOperations(buckets, transfers);
        uploads = new MultipartUploads(store, transfers);
        if (store.recovered()) {
            blobs.keepOnly(Stream.concat(buckets.blobs(), uploads.blobs())
                    .map(Blob::id)
                    .collect(Collectors.toSet()));
        }
    }

    @Override
    public String operationOf(RestRequest request) {
        return OperationNames.of(request);
    }

    @Override
    public Reply call(RestRequest request) throws IOException {
        return call(request, 0);
    }

    @Override
    public Reply callFailingFirstItem(RestRequest request) throws IOException {
        return call(request, 1);
    }

    private Reply call(RestRequest request, int failingItems) throws IOException {
        String operation = operationOf(request);
        ObjectName name = ObjectName.parse(request.path());
        check(operation, name, request);
        return switch (operation) {
            case "ListBuckets" -> listBuckets(request);
            case "CreateBucket" -> {
                buckets.create(name.bucket());
                yield Reply.empty(200).header("Location", "/" + name.bucket());
            }
            case "DeleteBucket" -> {
                buckets.deleteBucket(name.bucket());
                yield Reply.empty(204);
            }
            case "HeadBucket" -> Reply.empty(200).header("x-amz-bucket-region", LocalNames.REGION);
            case "GetBucketLocation" -> Reply.xml(200, S3Xml.document("LocationConstraint"));
            case "ListObjects" -> new KeyPage(buckets, name.bucket(), request).version1();
            case "ListObjectsV2" -> new KeyPage(buckets, name.bucket(), request).version2();
            case "PutObject" -> objects.put(name, request);
            case "CopyObject" -> objects.copy(name, request);
            case "GetObject", "HeadObject" -> objects.get(name, request);
            case "DeleteObject" -> objects.delete(name, request);
            case "DeleteObjects" -> objects.deleteMany(name.bucket(), request, failingItems);
            case "CreateMultipartUpload" -> uploads.create(name, request);
            case "UploadPart" -> uploads.uploadPart(name, request);
            case "UploadPartCopy" -> uploads.copyPart(name, request);
            case "CompleteMultipartUpload" -> uploads.complete(name, request);
            case "AbortMultipartUpload" -> uploads.abort(name, request);
            default -> throw S3Errors.notImplemented(operation);
        };
    }

    private void check(String operation, ObjectName name, RestRequest request) {
        name.checkLength();
        if (!operation.equals("ListBuckets") && !operation.equals("CreateBucket")) {
            buckets.require(name.bucket());
        }
        if (request.parameter("versionId").isPresent()) {
            throw S3Errors.notImplemented("versionId");
        }
        if (request.parameter("partNumber").isPresent() && !operation.startsWith("UploadPart")) {
            throw S3Errors.notImplemented("partNumber on " + operation);
        }
        Set<String> unsupported =
                request.headers(UNSUPPORTED_HEADER.asMatchPredicate()).keySet();
        if (!unsupported.isEmpty()) {
            throw S3Errors.notImplemented(String.join(" or ", unsupported));
        }
    }

    private Reply listBuckets(RestRequest request) {
        Xml list = new Xml("Buckets");
        buckets.list()
                .filter(bucket ->
                        bucket.getKey().startsWith(request.parameter("prefix").orElse("")))
                .forEach(bucket -> list.add(
                        new Xml("Bucket").add("Name", bucket.getKey()).add("CreationDate", bucket.getValue())));
        Xml owner = new Xml("Owner").add("ID", LocalNames.ACCOUNT);
        return Reply.xml(
                200, S3Xml.document("ListAllMyBucketsResult").add(owner).add(list));
    }
}
