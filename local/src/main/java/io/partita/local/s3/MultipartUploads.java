package io.partita.local.s3;

import com.google.common.primitives.Ints;
import io.partita.base.Json;
import io.partita.local.gateway.AwsError;
import io.partita.local.gateway.Reply;
import io.partita.local.gateway.RestRequest;
import io.partita.local.gateway.Xml;
import io.partita.local.store.Index;
import io.partita.local.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Multipart uploads. Their parts are invisible until the upload is completed. */
final class MultipartUploads {
    private static final int MAX_PARTS = 10_000;
    private static final long MIN_PART_BYTES = 5L << 20;

    private final Index uploads;
    private final Index parts;
    private final Buckets buckets;
    private final Blobs blobs;
    private final Transfers transfers;

    private record Upload(ObjectName name, Map<String, String> headers) {}

    MultipartUploads(Store store, Transfers transfers) {
        this.uploads = store.index("s3.uploads");
        this.parts = store.index("s3.parts");
        this.buckets = transfers.buckets();
        this.blobs = transfers.blobs();
        this.transfers = transfers;
    }

    Reply create(ObjectName name, RestRequest request) {
        String id = UUID.randomUUID().toString();
        uploads.put(id, Json.text(new Upload(name, StoredObject.headersOf(request))));
        return Reply.xml(200, result("InitiateMultipartUploadResult", name).add("UploadId", id));
    }

    Reply uploadPart(ObjectName name, RestRequest request) throws IOException {
        String key = partKey(name, request);
        Blob blob = transfers.receive(request);
        keep(request, key, blob);
        return Reply.empty(200).header("ETag", blob.etag());
    }

    Reply copyPart(ObjectName name, RestRequest request) throws IOException {
        String key = partKey(name, request);
        Blob blob = transfers.copy(request).blob();
        keep(request, key, blob);
        return Reply.xml(
                200,
                S3Xml.document("CopyPartResult")
                        .add("LastModified", StoredObject.timestamp(System.currentTimeMillis()))
                        .add("ETag", blob.etag()));
    }

    Reply complete(ObjectName name, RestRequest request) throws IOException {
        Upload upload = require(name, request);
        Precondition condition = Precondition.of(request);
        Blob joined = blobs.join(chosenParts(idOf(request), S3Xml.children(S3Xml.parse(request), "Part")));
        buckets.put(name, joined, upload.headers(), condition);
        forget(idOf(request));
        return Reply.xml(200, result("CompleteMultipartUploadResult", name).add("ETag", joined.etag()));
    }

    Reply abort(ObjectName name, RestRequest request) {
        require(name, request);
        forget(idOf(request));
        return Reply.empty(204);
    }

    Stream<Blob> blobs() {
        return partsUnder("");
    }

    private List<Blob> chosenParts(String id, List<Element> listed) {
        if (listed.isEmpty()) {
            throw S3Errors.malformedXml("an upload needs at least one part");
        }
        List<Blob> chosen = new ArrayList<>();
        int previous = 0;
        for (Element part : listed) {
            int number = partNumber(S3Xml.requiredText(part, "PartNumber"));
            if (number <= previous) {
                throw S3Errors.of(400, "InvalidPartOrder", "Parts must be listed in ascending order.");
            }
            previous = number;
            chosen.add(findPart(id + "/" + number)
                    .filter(blob -> blob.matches(S3Xml.requiredText(part, "ETag")))
                    .orElseThrow(() ->
                            S3Errors.of(400, "InvalidPart", "Part " + number + " is missing, or has another ETag.")));
        }
        if (chosen.stream().limit(chosen.size() - 1L).anyMatch(blob -> blob.size() < MIN_PART_BYTES)) {
            throw S3Errors.of(400, "EntityTooSmall", "Each part but the last must have at least 5 MiB.");
        }
        return chosen;
    }

    private synchronized void keep(RestRequest request, String key, Blob blob) {
        if (!uploads.contains(idOf(request))) {
            blobs.abandon(blob);
            throw noSuchUpload();
        }
        Optional<Blob> previous = findPart(key);
        parts.put(key, Json.text(blob));
        previous.ifPresent(blobs::release);
    }

    private synchronized void forget(String id) {
        List<Blob> unwanted = partsUnder(id + "/").toList();
        parts.removeAll(id + "/");
        uploads.remove(id);
        unwanted.forEach(blobs::release);
    }

    private Upload require(ObjectName name, RestRequest request) {
        return uploads.get(idOf(request))
                .map(json -> Json.read(json, Upload.class))
                .filter(upload -> upload.name().equals(name))
                .orElseThrow(MultipartUploads::noSuchUpload);
    }

    private String partKey(ObjectName name, RestRequest request) {
        require(name, request);
        return idOf(request) + "/" + partNumber(request.parameter("partNumber").orElse(""));
    }

    private Optional<Blob> findPart(String key) {
        return parts.get(key).map(json -> Json.read(json, Blob.class));
    }

    private Stream<Blob> partsUnder(String prefix) {
        return parts.scan(prefix).map(entry -> Json.read(entry.getValue(), Blob.class));
    }

    private static int partNumber(String text) {
        Integer number = Ints.tryParse(text);
        if (number == null || number < 1 || number > MAX_PARTS) {
            throw S3Errors.invalidArgument("Part number must be an integer between 1 and 10000, inclusive");
        }
        return number;
    }

    private static String idOf(RestRequest request) {
        return request.parameter("uploadId").orElse("");
    }

    private static Xml result(String element, ObjectName name) {
        return S3Xml.document(element).add("Bucket", name.bucket()).add("Key", name.key());
    }

    private static AwsError noSuchUpload() {
        return S3Errors.of(404, "NoSuchUpload", "The upload does not exist; it may have been completed or aborted.");
    }
}
