package io.partita.local.s3;

import io.partita.local.gateway.AwsError;
import io.partita.local.gateway.Reply;
import io.partita.local.gateway.RestRequest;
import io.partita.local.gateway.Xml;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.w3c.dom.Element;

/** Reads, writes, copies and deletes objects. */
record ObjectOperations(Buckets buckets, Transfers transfers) {
    private static final int MAX_DELETES = 1000;

    Reply put(ObjectName name, RestRequest request) throws IOException {
        Precondition condition = Precondition.of(request);
        Map<String, String> headers = StoredObject.headersOf(request);
        StoredObject object = buckets.put(name, transfers.receive(request), headers, condition);
        return Reply.empty(200).header("ETag", object.blob().etag());
    }

    Reply copy(ObjectName name, RestRequest request) throws IOException {
        Precondition condition = Precondition.of(request);
        Map<String, String> given = StoredObject.headersOf(request);
        boolean replace = request.header("x-amz-metadata-directive").orElse("").equals("REPLACE");
        if (!replace && Transfers.sourceOf(request).equals(name)) {
            throw S3Errors.of(400, "InvalidRequest", "An object can be copied to itself only to replace its metadata.");
        }
        Transfers.Copy copy = transfers.copy(request);
        StoredObject object = buckets.put(name, copy.blob(), replace ? given : copy.headers(), condition);
        return Reply.xml(
                200,
                S3Xml.document("CopyObjectResult")
                        .add("LastModified", object.modifiedTimestamp())
                        .add("ETag", object.blob().etag()));
    }

    /** Answers both GET and HEAD. */
    Reply get(ObjectName name, RestRequest request) throws IOException {
        Buckets.Opened opened = buckets.open(name, object -> rangeToRead(request, object.blob()));
        Blob blob = opened.object().blob();
        if (request.header("If-None-Match").filter(blob::matches).isPresent()) {
            opened.content().close();
            return Reply.empty(304).header("ETag", blob.etag());
        }
        ByteRange range = opened.range();
        Reply reply = new Reply(range.partial() ? 206 : 200, opened.content(), range.length())
                .header("ETag", blob.etag())
                .header("Last-Modified", opened.object().modifiedHttpDate())
                .header("Accept-Ranges", "bytes");
        opened.object().headers().forEach(reply::header);
        return range.partial() ? reply.header("Content-Range", "bytes " + range.ends() + "/" + blob.size()) : reply;
    }

    Reply delete(ObjectName name, RestRequest request) {
        buckets.delete(name, Precondition.of(request));
        return Reply.empty(204);
    }

    /** @param failing how many of the first keys to spare, reporting an internal error for each */
    Reply deleteMany(String bucket, RestRequest request, int failing) throws IOException {
        Element body = S3Xml.parse(request);
        List<Element> items = S3Xml.children(body, "Object");
        if (items.isEmpty() || items.size() > MAX_DELETES) {
            throw S3Errors.malformedXml("DeleteObjects takes 1 to 1000 keys, not " + items.size());
        }
        List<String> keys =
                items.stream().map(item -> S3Xml.requiredText(item, "Key")).toList();
        boolean quiet = S3Xml.text(body, "Quiet").orElse("").equals("true");
        Xml result = S3Xml.document("DeleteResult");
        for (int index = 0; index < items.size(); index++) {
            String key = keys.get(index);
            try {
                if (index < failing) {
                    throw S3Errors.of(500, "InternalError", "We encountered an internal error. Please try again.");
                }
                buckets.delete(
                        new ObjectName(bucket, key), new Precondition(S3Xml.text(items.get(index), "ETag"), false));
                if (!quiet) {
                    result.add(new Xml("Deleted").add("Key", key));
                }
            } catch (AwsError e) {
                result.add(new Xml("Error")
                        .add("Key", key)
                        .add("Code", e.code())
                        .add("Message", String.valueOf(e.getMessage())));
            }
        }
        return Reply.xml(200, result);
    }

    private static ByteRange rangeToRead(RestRequest request, Blob blob) {
        if (!request.header("If-Match").map(blob::matches).orElse(true)) {
            throw S3Errors.preconditionFailed();
        }
        return ByteRange.parse(request.header("Range").orElse(""), blob.size());
    }
}
