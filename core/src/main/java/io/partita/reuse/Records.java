package io.partita.reuse;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.JournalFolders;
import io.partita.project.Node;
import io.partita.spi.ObjectStore;
import io.partita.version.Version;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps, beside the journals, what each table was last built from and what each test last passed on. A record states a
 * fact that stays true whatever happens later, so it needs no lock and no undoing, and losing it costs only a build.
 */
record Records(ObjectStore store, String bucket) {
    private static final int FORMAT_VERSION = 1;

    /**
     * The recipe gave this version of the table, or passed.
     *
     * @param label a digest of the table's docs, and of the run that last built it whole
     */
    record Made(
            int formatVersion,
            Recipe recipe,
            @Nullable Version table,
            @Nullable String label) {}

    S3Path ofTable(TableName table) {
        return new JournalFolders(bucket).of(table).resolve("built-from.json");
    }

    S3Path ofTest(Node test) {
        return new JournalFolders(bucket)
                .of(test.table())
                .resolve("passed-" + Digests.of(test.id()).substring(0, 16) + ".json");
    }

    /** One that is damaged, or of another version, is as none. */
    Optional<Made> find(S3Path path) {
        return store.find(path).flatMap(file -> {
            try {
                JsonNode json = Json.MAPPER.readTree(file.content());
                return json.path("formatVersion").asInt() == FORMAT_VERSION
                                && json.at("/recipe/inputs").isArray()
                        ? Optional.of(Json.MAPPER.treeToValue(json, Made.class))
                        : Optional.empty();
            } catch (IOException _) {
                return Optional.empty();
            }
        });
    }

    void save(S3Path path, Recipe recipe, @Nullable Version table, @Nullable String label) {
        store.writeJson(path, new Made(FORMAT_VERSION, recipe, table, label));
    }
}
