package io.partita.ingest;

import com.google.common.io.CountingInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Decompresses every member of a gzip file within the limits, and tells damage from a failure of the stream below. */
final class Gunzip extends InputStream {
    private static final String ADVICE = "which is the limit. If it is real data, upload it uncompressed";

    private final String file;
    private final long maxBytes;
    private final CountingInputStream compressed;
    private @Nullable InputStream inflater;
    private long produced;

    Gunzip(String file, InputStream content, long maxBytes) {
        this.file = file;
        this.maxBytes = maxBytes;
        this.compressed = new CountingInputStream(new ProxyInputStream(content) {
            @Override
            protected void handleIOException(IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count;
        try {
            if (inflater == null) {
                inflater = GzipCompressorInputStream.builder()
                        .setInputStream(compressed)
                        .setDecompressConcatenated(true)
                        .get();
            }
            count = inflater.read(target, offset, length);
        } catch (IOException _) {
            throw new UnreadableFile(file, "this gzip file is damaged or cut short. Upload it again");
        }
        produced += Math.max(0, count);
        if (produced > maxBytes) {
            throw new UnreadableFile(
                    file, "it holds more than %d MiB, the limit for one file. Split it".formatted(maxBytes >> 20));
        }
        if (produced > Limits.HARMLESS_BYTES && produced / Limits.COMPRESSION_RATIO > compressed.getCount()) {
            throw new UnreadableFile(
                    file, "it expands to over %d times its size, %s".formatted(Limits.COMPRESSION_RATIO, ADVICE));
        }
        return count;
    }

    void requireRoomFor(long rows) {
        if (rows > Limits.HARMLESS_ROWS && rows / Limits.ROWS_PER_COMPRESSED_BYTE > compressed.getCount()) {
            throw new UnreadableFile(
                    file,
                    "it expands to over %d rows for each of its bytes, %s"
                            .formatted(Limits.ROWS_PER_COMPRESSED_BYTE, ADVICE));
        }
    }

    @Override
    public void close() throws IOException {
        (inflater == null ? compressed : inflater).close();
    }
}
