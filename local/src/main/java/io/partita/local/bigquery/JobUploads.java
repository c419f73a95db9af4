package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.partita.local.gateway.Reply;
import io.partita.local.gateway.RestRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Google's two ways to send a job with its data: in one multipart request, or in chunks. The job begins with the last byte. */
final class JobUploads {
    private static final int INCOMPLETE = 308;
    private static final int CHUNK_UNIT = 256 << 10;
    private static final Pattern RANGE = Pattern.compile("bytes (?:\\*|(\\d{1,18})-(\\d{1,18}))/(\\*|\\d{1,18})");
    private static final Pattern BOUNDARY = Pattern.compile("multipart/related;.*boundary=\"?([^\";]+).*");

    private record Session(String project, ObjectNode job, boolean fails) {}

    private final JobsApi jobs;
    private final Path folder;
    private final Map<String, Session> open = new HashMap<>();

    /** For a client that did not hear the reply to its last chunk. */
    private final Map<String, JsonNode> finished = new HashMap<>();

    /** Unfinished uploads end with the stack. */
    JobUploads(JobsApi jobs, Path folder) {
        this.jobs = jobs;
        this.folder = folder;
        try {
            MoreFiles.deleteDirectoryContents(Files.createDirectories(folder), RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Reply begin(String project, RestRequest request, BooleanSupplier fails) throws IOException {
        String type = request.parameter("uploadType").orElse("");
        if (type.equals("multipart")) {
            return Reply.json(200, multipart(project, request, fails));
        }
        require(type.equals("resumable"), "Invalid uploadType: '" + type + "'.");
        ObjectNode job = BigQueryService.resource(request.body());
        JobsApi.requireSupported(job);
        String id = UUID.randomUUID().toString();
        Files.createFile(folder.resolve(id));
        open.put(id, new Session(project, job, fails.getAsBoolean()));
        return Reply.empty(200)
                .header(
                        "Location",
                        "http://%s%s?uploadType=resumable&upload_id=%s"
                                .formatted(request.header("Host").orElseThrow(), request.path(), id));
    }

    Reply chunk(RestRequest request) throws IOException {
        String id = request.parameter("upload_id").orElse("");
        if (finished.get(id) instanceof JsonNode job) {
            return Reply.json(200, job);
        }
        if (!(open.get(id) instanceof Session session)) {
            throw Errors.notFound("Upload " + id);
        }
        Path file = folder.resolve(id);
        String written = request.header("Content-Range").orElse("");
        Matcher range = RANGE.matcher(written);
        require(range.matches(), "Invalid Content-Range: '" + written + "'.");
        long total = range.group(3).equals("*") ? -1 : Long.parseLong(range.group(3));
        if (range.group(1) != null) {
            append(file, request.body(), Long.parseLong(range.group(1)), Long.parseLong(range.group(2)) + 1, total);
        }
        long size = Files.size(file);
        if (size != total) {
            Reply incomplete = Reply.empty(INCOMPLETE);
            return size == 0 ? incomplete : incomplete.header("Range", "bytes=0-" + (size - 1));
        }
        open.remove(id);
        try (InputStream data = Files.newInputStream(file)) {
            JsonNode job = jobs.insert(session.project, session.job, data, session::fails);
            finished.put(id, job);
            return Reply.json(200, job);
        } finally {
            Files.delete(file);
        }
    }

    /** Bytes that have arrived before are passed over. */
    private static void append(Path file, InputStream chunk, long start, long end, long total) throws IOException {
        long size = Files.size(file);
        require(start <= size, "The chunk starts at %d, and %d bytes have arrived.".formatted(start, size));
        require(end == total || (end - start) % CHUNK_UNIT == 0, "Only the last chunk may be no multiple of 256 KiB.");
        if (end > size) {
            chunk.skipNBytes(size - start);
            try (OutputStream data = Files.newOutputStream(file, APPEND)) {
                require(chunk.transferTo(data) == end - size, "The chunk is not as long as its Content-Range says.");
            }
        }
    }

    private JsonNode multipart(String project, RestRequest request, BooleanSupplier fails) throws IOException {
        Matcher boundary = BOUNDARY.matcher(request.header("Content-Type").orElse(""));
        require(boundary.matches(), "A multipart upload must be multipart/related, with a boundary.");
        List<String> parts = Splitter.on("\r\n--" + boundary.group(1))
                .splitToList("\r\n" + new String(request.body().readAllBytes(), ISO_8859_1));
        require(parts.size() == 4, "A multipart upload has two parts: the job, and its data.");
        return jobs.insert(project, BigQueryService.resource(content(parts.get(1))), content(parts.get(2)), fails);
    }

    private static InputStream content(String part) {
        return new ByteArrayInputStream(
                part.substring(part.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1));
    }
}
