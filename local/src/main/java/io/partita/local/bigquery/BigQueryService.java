package io.partita.local.bigquery;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import io.partita.base.Json;
import io.partita.local.gateway.GoogleService;
import io.partita.local.gateway.Reply;
import io.partita.local.gateway.RestRequest;
import io.partita.local.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** BigQuery's REST API, version 2, and the two calls by which an AWS role signs in to it. It answers one call at a time. */
public final class BigQueryService implements GoogleService {
    private static final String PROJECT = "/bigquery/v2/projects/([^/]+)";
    private static final String DATASET = PROJECT + "/datasets/([^/]+)";
    private static final String TABLE = DATASET + "/tables/([^/]+)";

    @SuppressWarnings("ImmutableEnumChecker") // a Pattern is immutable
    private enum Method {
        EXCHANGE_TOKEN("GetToken", "POST /v1/token"),
        IMPERSONATE("GetToken", "POST /v1/projects/-/serviceAccounts/[^/]+:generateAccessToken"),
        LIST_PROJECTS("ListProjects", "GET /bigquery/v2/projects"),
        INSERT_DATASET("InsertDataset", "POST " + PROJECT + "/datasets"),
        LIST_DATASETS("ListDatasets", "GET " + PROJECT + "/datasets"),
        GET_DATASET("GetDataset", "GET " + DATASET),
        DELETE_DATASET("DeleteDataset", "DELETE " + DATASET),
        INSERT_TABLE("InsertTable", "POST " + DATASET + "/tables"),
        LIST_TABLES("ListTables", "GET " + DATASET + "/tables"),
        GET_TABLE("GetTable", "GET " + TABLE),
        PATCH_TABLE("PatchTable", "PATCH " + TABLE),
        DELETE_TABLE("DeleteTable", "DELETE " + TABLE),
        LIST_ROWS("ListTableData", "GET " + TABLE + "/data"),
        INSERT_JOB("InsertJob", "POST " + PROJECT + "/jobs"),
        BEGIN_UPLOAD("InsertJob", "POST /upload" + PROJECT + "/jobs"),
        PUT_CHUNK("PutUpload", "PUT /upload" + PROJECT + "/jobs"),
        GET_JOB("GetJob", "GET " + PROJECT + "/jobs/([^/]+)"),
        UNKNOWN("Unknown", "(?s).*");

        private final String operation;
        private final Pattern line;

        Method(String operation, String line) {
            this.operation = operation;
            this.line = Pattern.compile(line);
        }

        static Method of(RestRequest request) {
            return Stream.of(values())
                    .filter(method -> method.line.matcher(lineOf(request)).matches())
                    .findFirst()
                    .orElse(UNKNOWN);
        }
    }

    private final BigQueryStore storage;
    private final DatasetsApi datasets;
    private final TablesApi tables;
    private final JobsApi jobs;
    private final JobUploads uploads;

    /** @param folder holds the uploads that are under way */
    public BigQueryService(Store store, Path folder) {
        storage = new BigQueryStore(store);
        datasets = new DatasetsApi(storage);
        tables = new TablesApi(storage);
        jobs = new JobsApi(tables);
        uploads = new JobUploads(jobs, folder);
    }

    @Override
    public String operationOf(RestRequest request) {
        return Method.of(request).operation;
    }

    @Override
    public synchronized Reply call(RestRequest request, BooleanSupplier jobFails) throws IOException {
        Method method = Method.of(request);
        Matcher path = method.line.matcher(lineOf(request));
        Errors.require(path.matches(), "Invalid path.");
        return switch (method) {
            case EXCHANGE_TOKEN -> ok(FederationTokens.exchange(request));
            case IMPERSONATE -> ok(FederationTokens.impersonate(request));
            case LIST_PROJECTS -> ok(datasets.projects());
            case INSERT_DATASET -> ok(datasets.insert(path.group(1), resource(request.body())));
            case LIST_DATASETS -> ok(datasets.list(path.group(1)));
            case GET_DATASET -> ok(storage.dataset(dataset(path)));
            case DELETE_DATASET -> {
                datasets.delete(dataset(path), isOn(request, "deleteContents"));
                yield Reply.empty(204);
            }
            case INSERT_TABLE -> ok(tables.insert(path.group(1), path.group(2), resource(request.body())));
            case LIST_TABLES -> ok(tables.list(dataset(path)));
            case GET_TABLE -> ok(tables.get(table(path)));
            case PATCH_TABLE -> ok(tables.patch(table(path), resource(request.body())));
            case DELETE_TABLE -> {
                tables.delete(table(path));
                yield Reply.empty(204);
            }
            case LIST_ROWS -> ok(rows(table(path), request));
            case INSERT_JOB -> {
                ObjectNode job = resource(request.body());
                JobsApi.requireSupported(job);
                Errors.require(job.path("configuration").has("copy"), "A load needs an upload, or a source URI.");
                yield ok(jobs.insert(path.group(1), job, InputStream.nullInputStream(), jobFails));
            }
            case BEGIN_UPLOAD -> uploads.begin(path.group(1), request, jobFails);
            case PUT_CHUNK -> uploads.chunk(request);
            case GET_JOB -> ok(jobs.get(path.group(1), request.parameter("location"), path.group(2)));
            case UNKNOWN -> throw Errors.unsupported(lineOf(request));
        };
    }

    static ObjectNode resource(InputStream body) throws IOException {
        try {
            if (Json.MAPPER.readTree(body) instanceof ObjectNode resource) {
                return resource;
            }
        } catch (JacksonException e) {
            throw Errors.invalid("Invalid JSON payload received: " + e.getOriginalMessage());
        }
        throw Errors.invalid("Invalid JSON payload received: it is not an object.");
    }

    private Object rows(TableId table, RestRequest request) {
        if (request.parameter("selectedFields").isPresent()) {
            throw Errors.unsupported("selectedFields");
        }
        return tables.rows(
                table,
                number(request, "pageToken")
                        .or(() -> number(request, "startIndex"))
                        .orElse(0L),
                number(request, "maxResults").orElse((long) TablesApi.MAX_PAGE_ROWS),
                isOn(request, "formatOptions.useInt64Timestamp"));
    }

    /** Java's HTTP client cannot send a PATCH. */
    private static String lineOf(RestRequest request) {
        return request.header("X-HTTP-Method-Override").orElse(request.method()) + " " + request.path();
    }

    private static Optional<Long> number(RestRequest request, String name) {
        return request.parameter(name).map(text -> {
            if (Longs.tryParse(text) instanceof Long number && number >= 0) {
                return number;
            }
            throw Errors.invalid("Invalid value for " + name + ": " + text);
        });
    }

    private static boolean isOn(RestRequest request, String name) {
        return request.parameter(name).filter("true"::equalsIgnoreCase).isPresent();
    }

    private static String dataset(Matcher path) {
        return path.group(1) + ":" + path.group(2);
    }

    private static TableId table(Matcher path) {
        return TableId.of(path.group(1), path.group(2), path.group(3));
    }

    private static Reply ok(Object resource) {
        return Reply.json(200, resource);
    }
}
