package io.partita.local.s3;

import io.partita.local.gateway.RestRequest;
import java.util.Optional;

/** What a write or a delete requires of the object that it replaces. */
record Precondition(Optional<String> ifMatch, boolean ifAbsent) {
    static Precondition of(RestRequest request) {
        Optional<String> ifNoneMatch = request.header("If-None-Match");
        if (ifNoneMatch.filter(value -> !value.equals("*")).isPresent()) {
            throw S3Errors.notImplemented("If-None-Match with anything but * on a write, and neither does S3");
        }
        return new Precondition(request.header("If-Match"), ifNoneMatch.isPresent());
    }

    void check(ObjectName name, Optional<StoredObject> current) {
        if (ifAbsent && current.isPresent()) {
            throw S3Errors.preconditionFailed();
        }
        if (ifMatch.isPresent()
                && !current.orElseThrow(() -> S3Errors.noSuchKey(name)).blob().matches(ifMatch.get())) {
            throw S3Errors.preconditionFailed();
        }
    }
}
