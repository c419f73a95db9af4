package io.partita.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.iceberg.IcebergCommit;
import io.partita.spi.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The samples are the versions as users have them stored. A change that needs them edited needs a new version instead. */
class StoredFormatsTest {
    private static final S3Path PATH = S3Path.parse("s3://stack/journals/db/m/run.plan.json.gz");

    private static byte[] sample(String name) throws IOException {
        try (InputStream content = StoredFormatsTest.class.getResourceAsStream(name)) {
            return content.readAllBytes();
        }
    }

    private static JsonNode asCurrent(String plan) throws IOException {
        return ((ObjectNode) Json.MAPPER.readTree(sample(plan))).put("formatVersion", 4);
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream output = new GZIPOutputStream(zipped)) {
            output.write(content);
        }
        return zipped.toByteArray();
    }

    @Test
    void aJournalOfVersion1KeepsAllButItsFingerprints() throws IOException {
        Journal journal = StoredJournal.decode(PATH, sample("journal-1.json"));
        JsonNode old = Json.MAPPER.readTree(sample("journal-1.json"));
        old.findParents("fingerprint").forEach(claim -> ((ObjectNode) claim).remove("fingerprint"));
        JsonNode written = Json.MAPPER.readTree(Json.bytes(journal));
        written.findParents("standing").forEach(entry -> ((ObjectNode) entry).remove("standing"));
        written.findParents("repeatable").forEach(opening -> ((ObjectNode) opening).remove("repeatable"));

        assertThat(journal.open()).map(Entry::run).contains("20261201_030000_0123456789");
        assertThat(written.path("entries")).isEqualTo(old.path("entries"));
        assertThat(StoredJournal.decode(PATH, Json.bytes(journal))).isEqualTo(journal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REPEAT             | "repeatable": true
            UNDO_IF_UNREPORTED | "repeatable": false, "madeBy": "night"
            REPLACE_TRIAL      | "repeatable": true, "trial": true
            UNDO_TRIAL         | "repeatable": false, "trial": true
            """)
    void version2OfAJournalSaysInTwoFlagsWhatARerunDoes(OnRerun meant, String flags) throws IOException {
        String stored = """
                {"run": "r", "action": "APPEND", "startedAt": "2026-01-01T00:00:00Z", "folders": [], "owned": [], %s}
                """.formatted(flags);

        Entry.Opening opening = Json.read(stored, Entry.Opening.class);

        assertThat(opening.onRerun()).isEqualTo(meant);
        assertThat(Json.MAPPER.readTree(Json.bytes(opening))).isEqualTo(Json.MAPPER.readTree(stored));
    }

    @Test
    void aPlanIsReadAndWrittenBackWhole() throws IOException {
        PublishPlan plan = StoredPlan.decode(PATH, gzip(sample("plan-1.json"))).plan();

        assertThat(plan.change().foldersBefore()).containsExactly(S3Path.parse("s3://lake/db/m/k=1"));
        try (InputStream written = new GZIPInputStream(new ByteArrayInputStream(StoredPlan.encode(plan, null)))) {
            assertThat(Json.MAPPER.readTree(written)).isEqualTo(asCurrent("plan-1.json"));
        }
    }

    @Test
    void soIsThePlanOfAnIcebergCommit() throws IOException {
        PublishPlan plan =
                StoredPlan.decode(PATH, gzip(sample("plan-1-iceberg.json"))).plan();

        assertThat(IcebergCommit.of(plan).before().snapshot()).isEqualTo(9007199254740993L);
        try (InputStream written = new GZIPInputStream(new ByteArrayInputStream(StoredPlan.encode(plan, null)))) {
            assertThat(Json.MAPPER.readTree(written)).isEqualTo(asCurrent("plan-1-iceberg.json"));
        }
    }

    @Test
    void version2OfAPlanAlsoHoldsItsFilesAndTheEntriesExtras() throws IOException {
        PublishPlan plan = StoredPlan.decode(PATH, gzip(sample("plan-2.json"))).plan();
        S3Path file = S3Path.parse("s3://lake/db/m/k=1/a");

        assertThat(plan.change().knownFiles().has(new ObjectStore.Listed(file, 7, Instant.MAX, "tag")))
                .isTrue();
        assertThat(plan.change().knownFiles().has(new ObjectStore.Listed(file, 7, Instant.MIN, "rewritten")))
                .isFalse();
        try (InputStream written = new GZIPInputStream(new ByteArrayInputStream(StoredPlan.encode(plan, null)))) {
            assertThat(Json.MAPPER.readTree(written)).isEqualTo(asCurrent("plan-2.json"));
        }
    }

    @Test
    void aDamagedPlanIsNamedWithTheWayOut() {
        assertThatThrownBy(() -> StoredPlan.decode(PATH, new byte[] {1, 2}))
                .isInstanceOf(PartitaException.class)
                .hasMessageContainingAll(PATH.toString(), "--full-refresh");
    }
}
