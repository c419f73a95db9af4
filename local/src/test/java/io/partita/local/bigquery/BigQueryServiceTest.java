package io.partita.local.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import io.partita.local.gateway.Fault;
import io.partita.local.gateway.Gateway;
import io.partita.local.store.Store;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the port's contract does not reach. JSON is written here with single quotes. */
class BigQueryServiceTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String PROJECT = "/bigquery/v2/projects/p";
    private static final String TABLES = PROJECT + "/datasets/d/tables";
    private static final String N = "{'name': 'n', 'type': 'INT64'}";

    @TempDir
    Path folder;

    private Store store;
    private Gateway gateway;
    private int jobs;

    @BeforeEach
    void makeATable() throws Exception {
        start();
        call("POST", PROJECT + "/datasets", "{'datasetReference': {'datasetId': 'd'}, 'location': 'europe-west2'}");
        call("POST", TABLES, "{'tableReference': {'tableId': 't'}, 'schema': {'fields': [" + N + "]}}");
    }

    private void start() {
        store = Store.open(folder);
        gateway = Gateway.start(0);
        gateway.serveGoogle(new BigQueryService(store, folder.resolve("uploads")));
    }

    @AfterEach
    void stop() {
        gateway.close();
        store.close();
    }

    private HttpResponse<String> send(String method, String path, String body, String header, String value)
            throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(gateway.endpoint().resolve(path))
                        .header(header, value)
                        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private JsonNode call(String method, String path, String body) throws Exception {
        return Json.MAPPER.readTree(
                send(method, path, body, "Content-Type", "application/json").body());
    }

    private String beginLoad(String options) throws Exception {
        String job = """
                {'jobReference': {'jobId': 'j%d'}, 'configuration': {'load': {%s 'sourceFormat': 'NEWLINE_DELIMITED_JSON',
                 'destinationTable': {'projectId': 'p', 'datasetId': 'd', 'tableId': 't'}}}}""".formatted(++jobs, options);
        return send("POST", "/upload" + PROJECT + "/jobs?uploadType=resumable", job, "Accept", "*/*")
                .headers()
                .firstValue("Location")
                .orElseThrow();
    }

    /** Gives the job's error, if it has one. */
    private String load(String options, String rows) throws Exception {
        send(
                "PUT",
                beginLoad(options),
                rows,
                "Content-Range",
                "bytes 0-%d/%d".formatted(rows.length() - 1, rows.length()));
        return call("GET", PROJECT + "/jobs/j" + jobs + "?location=europe-west2", "")
                .at("/status/errorResult/message")
                .asText();
    }

    private String rows() throws Exception {
        return call("GET", TABLES + "/t/data", "").findValuesAsText("v").toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name': 'a.b', 'type': 'STRING'}                 |                                                     | Invalid field name
            {'name': '_PARTITIONTIME', 'type': 'STRING'}      |                                                     | Invalid field name
            {'name': 'N', 'type': 'STRING'}                   |                                                     | twice
            {'name': 'a', 'type': 'RECORD'}                   |                                                     | must have fields
            {'name': 'a', 'type': 'TEXT'}                     |                                                     | Invalid value for type
            {'name': 'a', 'type': 'STRING'}                   | 'timePartitioning': {'type': 'DAY', 'field': 'a'},  | cannot be of its type
            {'name': 'a', 'type': 'DATE'}                     | 'timePartitioning': {'type': 'HOUR', 'field': 'a'}, | cannot be of its type
            {'name': 'a', 'type': 'DATE', 'mode': 'REPEATED'} | 'timePartitioning': {'type': 'DAY', 'field': 'a'},  | not repeated
            {'name': 'a', 'type': 'DATE'}                     | 'timePartitioning': {'field': 'a'},                 | partitioning type
            {'name': 'a', 'type': 'FLOAT'}                    | 'clustering': {'fields': ['a']},                    | cannot be clustered
            {'name': 'a', 'type': 'DATE'}                     | 'view': {'query': 'select 1'},                      | does not implement
            """)
    void aTableThatBigQueryWouldRefuseIsRefused(String field, String members, String message) throws Exception {
        JsonNode reply = call(
                "POST",
                TABLES,
                "{%s 'tableReference': {'tableId': 'u'}, 'schema': {'fields': [%s, %s]}}"
                        .formatted(members == null ? "" : members, N, field));

        assertThat(reply.at("/error/code").asInt()).isEqualTo(400);
        assertThat(reply.at("/error/message").asText()).contains(message);
    }

    @Test
    void aLoadChangesTheSchemaOnlyAsItsOptionsAllow() throws Exception {
        String wider = "'schema': {'fields': [" + N + ", {'name': 's', 'type': 'STRING'}]},";
        String adding = wider + "'schemaUpdateOptions': ['ALLOW_FIELD_ADDITION'],";

        assertThat(load(wider, "{'n': 1}")).contains("Cannot add fields");
        assertThat(load(adding + "'writeDisposition': 'WRITE_TRUNCATE',", "{'n': 1}"))
                .contains("should only be");
        assertThat(load("", "{'n': 1}\n{'n': 'x'}")).contains("row 2", "Could not convert");
        assertThat(load(adding + "'maxBadRecords': 1,", "{'N': 2, 's': 'a'}\n{'n': 1.5}"))
                .isEmpty();
        assertThat(load("'writeDisposition': 'WRITE_EMPTY',", "{'n': 3}")).contains("Already Exists");
        assertThat(rows()).isEqualTo("[2, a]");
    }

    @Test
    void anUploadComesInWholeChunksAndCanBeAskedHowFarItHasGot() throws Exception {
        String upload = beginLoad("");
        String chunk = "{'n': 1}" + " ".repeat((256 << 10) - 9) + "\n";

        assertThat(send("PUT", upload, "{}", "Content-Range", "bytes 0-1/*").statusCode())
                .isEqualTo(400);
        for (int times = 0; times < 2; times++) {
            assertThat(send("PUT", upload, chunk, "Content-Range", "bytes 0-262143/*")
                            .statusCode())
                    .isEqualTo(308);
        }
        assertThat(send("PUT", upload, "", "Content-Range", "bytes */*")
                        .headers()
                        .firstValue("Range"))
                .contains("bytes=0-262143");
        assertThat(rows()).isEqualTo("[]");
        send("PUT", upload, "{'n': 2}", "Content-Range", "bytes 262144-262151/262152");
        assertThat(rows()).isEqualTo("[1, 2]");
        assertThat(call("GET", PROJECT + "/jobs/j1", "").at("/error/code").asInt())
                .as("without its location")
                .isEqualTo(404);
    }

    @Test
    void aFaultFailsAJobAndNotItsInsertion() throws Exception {
        gateway.faults().add(Fault.of("InsertJob", Fault.Mode.QUERY_FAILS));

        assertThat(load("", "{'n': 1}")).contains("injected");
        assertThat(load("", "{'n': 2}")).isEmpty();
        assertThat(rows()).isEqualTo("[2]");
    }

    @Test
    void rowsOutliveTheStackUntilTheyAreReplacedAndALaterFormatIsRefused() throws Exception {
        load("", "{'n': 1}");
        load("'writeDisposition': 'WRITE_TRUNCATE',", "{'n': 2}");
        stop();
        start();

        assertThat(rows()).isEqualTo("[2]");
        assertThat(store.map("bigquery.segments")).hasSize(1);
        store.map(BigQueryStore.ABOUT).put(BigQueryStore.FORMAT_KEY, "2");
        assertThatThrownBy(() -> new BigQueryService(store, folder.resolve("uploads")))
                .hasMessageContaining("in format 2");
    }
}
