package io.partita.local.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import io.partita.local.gateway.Reply;
import io.partita.local.gateway.RestRequest;
import io.partita.local.gateway.Xml;
import io.partita.local.store.Index;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One page of a bucket's keys. Its cost depends on the page's size, not the bucket's. */
final class KeyPage {
    private static final int MAX_KEYS = 1000;

    private final Buckets buckets;
    private final String bucket;
    private final RestRequest request;
    private final String prefix;
    private final String delimiter;
    private final int maxKeys;

    /** An object or, without one, a common prefix. */
    private record Item(String name, @Nullable StoredObject object) {}

    private record Page(List<Item> items, boolean truncated) {}

    KeyPage(Buckets buckets, String bucket, RestRequest request) {
        this.buckets = buckets;
        this.bucket = bucket;
        this.request = request;
        this.prefix = request.parameter("prefix").orElse("");
        this.delimiter = request.parameter("delimiter").orElse("");
        Integer asked = Ints.tryParse(request.parameter("max-keys").orElse("1000"));
        if (asked == null || asked < 0) {
            throw S3Errors.invalidArgument("max-keys must be an integer between 0 and 2147483647");
        }
        if (!request.parameter("encoding-type").orElse("url").equals("url")) {
            throw S3Errors.invalidArgument("Invalid Encoding Method specified in Request");
        }
        this.maxKeys = Math.min(asked, MAX_KEYS);
    }

    Reply version1() {
        String marker = request.parameter("marker").orElse("");
        Page page = pageAfter(marker);
        Xml result = describe(page).add("Marker", encode(marker));
        if (page.truncated() && !delimiter.isEmpty()) {
            result.add("NextMarker", encode(page.items().getLast().name()));
        }
        return Reply.xml(200, result);
    }

    Reply version2() {
        Optional<String> token = request.parameter("continuation-token");
        Optional<String> startAfter = request.parameter("start-after");
        Page page = pageAfter(token.map(KeyPage::nameIn).or(() -> startAfter).orElse(""));
        Xml result = describe(page).add("KeyCount", page.items().size());
        token.ifPresent(value -> result.add("ContinuationToken", value));
        startAfter.ifPresent(value -> result.add("StartAfter", encode(value)));
        if (page.truncated()) {
            byte[] last = page.items().getLast().name().getBytes(UTF_8);
            result.add("NextContinuationToken", Base64.getUrlEncoder().encodeToString(last));
        }
        return Reply.xml(200, result);
    }

    private Page pageAfter(String marker) {
        List<Item> items = new ArrayList<>();
        Iterator<Item> remaining = itemsAfter(marker);
        while (items.size() < maxKeys && remaining.hasNext()) {
            Item item = remaining.next();
            items.add(item);
            if (item.object() == null) {
                remaining = itemsAfter(item.name());
            }
        }
        return new Page(items, !items.isEmpty() && remaining.hasNext());
    }

    /** After a name inside a common prefix, it jumps over all the other keys there. */
    private Iterator<Item> itemsAfter(String name) {
        String from = commonPrefixOf(name)
                .map(common -> new ObjectName(bucket, common).indexKey() + Index.LAST)
                .orElseGet(() -> new ObjectName(bucket, name).indexKey() + '\0');
        return buckets.scan(new ObjectName(bucket, prefix), from)
                .map(entry -> commonPrefixOf(entry.getKey().key())
                        .map(common -> new Item(common, null))
                        .orElseGet(() -> new Item(entry.getKey().key(), entry.getValue())))
                .iterator();
    }

    private Optional<String> commonPrefixOf(String key) {
        int at = delimiter.isEmpty() || !key.startsWith(prefix) ? -1 : key.indexOf(delimiter, prefix.length());
        return at < 0 ? Optional.empty() : Optional.of(key.substring(0, at + delimiter.length()));
    }

    private Xml describe(Page page) {
        Xml result = S3Xml.document("ListBucketResult")
                .add("Name", bucket)
                .add("Prefix", encode(prefix))
                .add("MaxKeys", maxKeys)
                .add("IsTruncated", page.truncated());
        request.parameter("encoding-type").ifPresent(type -> result.add("EncodingType", type));
        if (!delimiter.isEmpty()) {
            result.add("Delimiter", encode(delimiter));
        }
        page.items().forEach(item -> result.add(describe(item)));
        return result;
    }

    private Xml describe(Item item) {
        StoredObject object = item.object();
        if (object == null) {
            return new Xml("CommonPrefixes").add("Prefix", encode(item.name()));
        }
        return new Xml("Contents")
                .add("Key", encode(item.name()))
                .add("LastModified", object.modifiedTimestamp())
                .add("ETag", object.blob().etag())
                .add("Size", object.blob().size())
                .add("StorageClass", "STANDARD");
    }

    private String encode(String name) {
        return request.parameter("encoding-type").isPresent()
                ? URLEncoder.encode(name, UTF_8).replace("%2F", "/")
                : name;
    }

    private static String nameIn(String token) {
        try {
            return new String(Base64.getUrlDecoder().decode(token), UTF_8);
        } catch (IllegalArgumentException e) {
            throw S3Errors.invalidArgument("The continuation token provided is incorrect");
        }
    }
}
