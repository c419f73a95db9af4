package io.partita.local.athena;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CountingInputStream;
import com.google.common.primitives.Longs;
import io.partita.base.S3Path;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.StatementKind;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/**
 * Some rows of a result. As on Athena they are read back from the result's object in S3, so a finished query holds no
 * memory. A token is an offset in that object. A full page always has one, so the last page may be empty.
 */
record ResultPage(List<List<Optional<String>>> rows, Optional<String> nextToken) {
    private static final ResultPage EMPTY = new ResultPage(List.of(), Optional.empty());

    static ResultPage read(S3Client s3, AthenaQuery execution, Optional<String> token, int size) {
        if (execution.kind().work() == StatementKind.Work.WRITE) {
            return EMPTY;
        }
        S3Path file = execution.resultFile();
        long offset = token.map(ResultPage::offsetOf).orElse(0L);
        try {
            long length = s3.headObject(request -> request.bucket(file.bucket()).key(file.key()))
                    .contentLength();
            return offset < length ? readFrom(s3, execution, offset, size) : EMPTY;
        } catch (NoSuchKeyException _) {
            throw Refusals.withCode("RESULT_NOT_FOUND", "Could not find results");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ResultPage readFrom(S3Client s3, AthenaQuery execution, long offset, int size) throws IOException {
        S3Path file = execution.resultFile();
        boolean csv = execution.kind().work() == StatementKind.Work.READ;
        try (ResponseInputStream<GetObjectResponse> object = s3.getObject(
                request -> request.bucket(file.bucket()).key(file.key()).range("bytes=" + offset + "-"))) {
            CountingInputStream input = new CountingInputStream(new BufferedInputStream(object));
            long length = object.response().contentLength();
            List<List<Optional<String>>> rows = new ArrayList<>();
            while (rows.size() < size && input.getCount() < length) {
                rows.add(readRow(input, csv));
            }
            if (input.getCount() < length) {
                object.abort();
            }
            return new ResultPage(
                    rows,
                    rows.size() == size ? Optional.of(String.valueOf(offset + input.getCount())) : Optional.empty());
        }
    }

    /** A line of CSV as its values, or a line of plain text as one value. */
    private static List<Optional<String>> readRow(InputStream input, boolean csv) throws IOException {
        List<Optional<String>> values = new ArrayList<>();
        ByteArrayOutputStream field = new ByteArrayOutputStream();
        boolean quoted = false;
        while (true) {
            int next = input.read();
            quoted ^= csv && next == '"';
            boolean endsRow = next < 0 || (next == '\n' && !quoted);
            if (endsRow || (csv && next == ',' && !quoted)) {
                values.add(csv ? unquote(field.toString(UTF_8)) : Optional.of(field.toString(UTF_8)));
                field.reset();
            } else {
                field.write(next);
            }
            if (endsRow) {
                return values;
            }
        }
    }

    private static Optional<String> unquote(String field) {
        return field.length() < 2
                ? Optional.empty()
                : Optional.of(field.substring(1, field.length() - 1).replace("\"\"", "\""));
    }

    private static long offsetOf(String token) {
        Long offset = Longs.tryParse(token);
        if (offset == null || offset < 0) {
            throw Refusals.invalid("Malformed nextPageToken " + token);
        }
        return offset;
    }
}
