package io.partita.load;

import org.jspecify.annotations.Nullable;

/**
 * One version of a file that a load reads.
 *
 * @param bucket null for a file that is shipped with the project
 */
record InputFile(@Nullable String bucket, String path, long bytes, String tag) {
    @Override
    public String toString() {
        return bucket == null ? path : "s3://" + bucket + "/" + path;
    }
}
