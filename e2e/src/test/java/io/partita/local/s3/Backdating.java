package io.partita.local.s3;

import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.local.LocalStack;
import io.partita.local.store.Index;
import java.time.Instant;

/** Sets when an object was written, which S3's API cannot. */
public final class Backdating {
    private Backdating() {}

    public static void set(LocalStack stack, S3Path path, Instant modified) {
        Index objects = stack.store().index("s3.objects");
        String key = new ObjectName(path.bucket(), path.key()).indexKey();
        StoredObject object = Json.read(objects.get(key).orElseThrow(), StoredObject.class);
        objects.put(key, Json.text(new StoredObject(object.blob(), modified.toEpochMilli(), object.headers())));
    }
}
