package io.partita.local.s3;

import io.partita.base.Json;
import io.partita.local.gateway.AwsError;
import io.partita.local.store.Index;
import io.partita.local.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The buckets and the objects in them. Each change, with its condition, is atomic. */
final class Buckets {
    private static final Pattern NAME = Pattern.compile("(?!.*\\.\\.)[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]");

    private final Index buckets;
    private final Index objects;
    private final Blobs blobs;

    /** An object with its bytes, which stay readable even if it is replaced meanwhile. */
    record Opened(StoredObject object, ByteRange range, InputStream content) {}

    Buckets(Store store, Blobs blobs) {
        this.buckets = store.index("s3.buckets");
        this.objects = store.index("s3.objects");
        this.blobs = blobs;
    }

    /** As in us-east-1, making a bucket that one already owns succeeds. */
    synchronized void create(String bucket) {
        if (!NAME.matcher(bucket).matches()) {
            throw S3Errors.of(
                    400,
                    "InvalidBucketName",
                    "'" + bucket + "' is not a bucket name: use 3 to 63 lower-case letters, digits, dots and hyphens.");
        }
        if (!buckets.contains(bucket)) {
            buckets.put(bucket, StoredObject.timestamp(System.currentTimeMillis()));
        }
    }

    synchronized void deleteBucket(String bucket) {
        require(bucket);
        if (objects.count(bucket + "/") > 0) {
            throw S3Errors.of(409, "BucketNotEmpty", "The bucket you tried to delete is not empty");
        }
        buckets.remove(bucket);
    }

    void require(String bucket) {
        if (!buckets.contains(bucket)) {
            throw new AwsError(
                    404,
                    "NoSuchBucket",
                    "The specified bucket does not exist: " + bucket,
                    Map.of("BucketName", bucket));
        }
    }

    /** Each bucket's name, with the time when it was made. */
    Stream<Map.Entry<String, String>> list() {
        return buckets.scan("");
    }

    StoredObject get(ObjectName name) {
        require(name.bucket());
        return find(name).orElseThrow(() -> S3Errors.noSuchKey(name));
    }

    /** @param choice picks the bytes to read, or throws to read none */
    synchronized Opened open(ObjectName name, Function<StoredObject, ByteRange> choice) throws IOException {
        StoredObject object = get(name);
        ByteRange range = choice.apply(object);
        return new Opened(object, range, blobs.open(object.blob(), range.first()));
    }

    /** Takes the blob over: it is deleted if the write is refused. */
    synchronized StoredObject put(ObjectName name, Blob blob, Map<String, String> headers, Precondition condition) {
        Optional<StoredObject> previous = find(name);
        try {
            require(name.bucket());
            condition.check(name, previous);
        } catch (AwsError e) {
            blobs.abandon(blob);
            throw e;
        }
        StoredObject object = new StoredObject(blob, System.currentTimeMillis(), headers);
        objects.put(name.indexKey(), Json.text(object));
        previous.map(StoredObject::blob).ifPresent(blobs::release);
        return object;
    }

    synchronized void delete(ObjectName name, Precondition condition) {
        Optional<StoredObject> previous = find(name);
        condition.check(name, previous);
        objects.remove(name.indexKey());
        previous.map(StoredObject::blob).ifPresent(blobs::release);
    }

    /** The objects under a prefix, from an {@linkplain ObjectName#indexKey() index key} on. */
    Stream<Map.Entry<ObjectName, StoredObject>> scan(ObjectName prefix, String from) {
        return objects.scan(prefix.indexKey(), from)
                .map(entry -> Map.entry(ObjectName.ofIndexKey(entry.getKey()), parse(entry.getValue())));
    }

    Stream<Blob> blobs() {
        return objects.scan("").map(entry -> parse(entry.getValue()).blob());
    }

    private Optional<StoredObject> find(ObjectName name) {
        return objects.get(name.indexKey()).map(Buckets::parse);
    }

    private static StoredObject parse(String json) {
        return Json.read(json, StoredObject.class);
    }
}
