package io.partita.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import io.partita.ingest.Binding;
import io.partita.ingest.Field;
import io.partita.ingest.FileBytes;
import io.partita.ingest.Filtering;
import io.partita.ingest.Notes;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.ParserOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** What a load makes of one file. */
record Reading(List<Field> fields, List<JsonNode> rows, String rejects, RowTotals findings) {
    static final LoadTarget NEW_TABLE = new LoadTarget(List.of(), List.of(), CleanCopy.Times.MILLISECONDS, null);

    static LoadSpec spec(String parser, String out) {
        String yaml = "{in: {type: file, path_prefix: a, parser: {%s}}, out: {type: athena, table: t, %s}}"
                .formatted(parser, out);
        return LoadSpec.of("l.yml", yaml, "db", Instant.EPOCH, _ -> "");
    }

    static Reading of(String parser, String text) {
        return of(parser, "", text);
    }

    static Reading of(String parser, String out, String text) {
        return of(spec(parser, out), text.getBytes(UTF_8), null);
    }

    static Reading of(String parser, byte[] content, int maxBadRecords, Routing routing) {
        return of(spec(parser, "max_bad_records: " + maxBadRecords), content, routing);
    }

    static Reading of(LoadSpec spec, byte[] content, Routing routing) {
        FileBytes source = FileBytes.of("a.csv", content);
        ParserOptions parser = spec.parser();
        List<Field> fields = parser.columns().isEmpty() ? parser.infer(source, new Notes()) : parser.columns();
        Filtering filtering = spec.filters().applyTo(parser, fields, _ -> {});
        List<Binding> bindings = new TableColumns(spec, filtering, NEW_TABLE, _ -> {}).bindings();
        boolean needsHeaders = !spec.output().mode().appends() && parser.expectsHeader();
        ReadPlan plan = new ReadPlan(
                parser.options(),
                spec.filters().isEmpty() ? null : filtering,
                bindings,
                NEW_TABLE.times(),
                spec.output().maxBadRecords(),
                routing,
                needsHeaders);
        ByteArrayOutputStream clean = new ByteArrayOutputStream();
        ByteArrayOutputStream rejects = new ByteArrayOutputStream();
        LoadReader reader = new LoadReader(Json.read(Json.bytes(plan), ReadPlan.class), clean, rejects);
        reader.read(source);
        List<JsonNode> rows = clean.toString(UTF_8)
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
        return new Reading(fields, rows, rejects.toString(UTF_8), reader.findings());
    }

    static byte[] gzip(byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    List<String> column(int index) {
        return rows.stream()
                .map(row -> row.has("c" + index) ? row.get("c" + index).asText() : null)
                .toList();
    }

    List<Instant> times(int index) {
        return column(index).stream()
                .map(Long::parseLong)
                .map(Instant::ofEpochMilli)
                .toList();
    }

    String warnings() {
        return String.join("\n", findings.warnings().values());
    }
}
