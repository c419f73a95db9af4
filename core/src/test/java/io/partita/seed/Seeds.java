package io.partita.seed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Column;
import io.partita.base.Json;
import io.partita.project.SeedConfig;
import io.partita.spi.TableKind;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;

/** A seed that was read, with its clean copy. */
record Seeds(SeedTable table, String cleanCopy) {
    static Seeds read(String text) {
        return read(text.getBytes(UTF_8), SeedConfig.DEFAULT);
    }

    static Seeds read(byte[] content, SeedConfig config) {
        return read(content, config, false);
    }

    static Seeds read(byte[] content, SeedConfig config, boolean iceberg) {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        SeedTable table = SeedTable.read("s.csv", content, config, iceberg ? TableKind.ICEBERG : TableKind.HIVE, copy);
        return new Seeds(table, copy.toString(UTF_8));
    }

    /** A seed with the one column {@code v}, from values separated by {@code |}, of a declared type or none. */
    static Seeds column(String values, String type) {
        String text = "v\n\"" + values.replace("|", "\"\n\"") + "\"\n";
        return read(
                text.getBytes(UTF_8),
                new SeedConfig(null, type == null ? Map.of() : Map.of("v", type), null),
                "timestamp(6)".equals(type));
    }

    List<Column> columns() {
        return table.columns();
    }

    List<String> warnings() {
        return table.warnings();
    }

    /** The values of a field, separated by {@code |}. */
    String values(String field) {
        return cleanCopy
                .lines()
                .map(line -> Json.read(line, JsonNode.class).get(field).asText("NULL"))
                .collect(joining("|"));
    }
}
