package io.partita.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What S3 does and the local stack does not: it keeps a bucket, here of one object, in one region. */
class S3StoreTest {
    private static final String BUCKET_REGION = "eu-west-1";
    private static final S3Path FILE = new S3Path("landing", "in/a b+\u0001.csv");

    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", S3StoreTest::answer);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aKeyThatXmlCannotHoldIsListed() {
        assertThat(storeIn(BUCKET_REGION).list(FILE.parent()).map(ObjectStore.Listed::path))
                .containsExactly(FILE);
    }

    @Test
    void aBucketOfAnotherRegionIsListed() {
        assertThat(storeIn("us-east-2").list(FILE.parent())).hasSize(1);
    }

    @Test
    void aBucketOfAnotherRegionIsRead() throws IOException {
        try (InputStream content = storeIn("us-east-2").open(FILE, "tag")) {
            assertThat(content.readAllBytes()).asString(UTF_8).isEqualTo("1,2");
        }
    }

    private ObjectStore storeIn(String region) {
        return new S3Store(Aws.fromEnvironment(Map.of(
                        "AWS_ENDPOINT_URL",
                        "http://127.0.0.1:" + server.getAddress().getPort(),
                        "AWS_REGION",
                        region,
                        "AWS_ACCESS_KEY_ID",
                        "test",
                        "AWS_SECRET_ACCESS_KEY",
                        "test",
                        "AWS_MAX_ATTEMPTS",
                        "1"))
                .s3());
    }

    private static void answer(HttpExchange call) throws IOException {
        String query = String.valueOf(call.getRequestURI().getQuery());
        if (!call.getRequestHeaders().getFirst("Authorization").contains("/" + BUCKET_REGION + "/")) {
            call.getResponseHeaders().add("x-amz-bucket-region", BUCKET_REGION);
            reply(call, 301, "<Error><Code>PermanentRedirect</Code></Error>");
        } else if (query.contains("encoding-type=url")) {
            reply(call, 200, listing("<EncodingType>url</EncodingType>", "in/a+b%2B%01.csv"));
        } else if (query.contains("list-type=2")) {
            reply(call, 200, listing("", "in/a b+&#x1;.csv"));
        } else {
            reply(call, 200, "1,2");
        }
    }

    private static String listing(String encoding, String key) {
        return """
                <ListBucketResult>%s<Contents><Key>%s</Key><Size>3</Size><ETag>tag</ETag>
                <LastModified>2026-01-01T00:00:00.000Z</LastModified></Contents></ListBucketResult>""".formatted(encoding, key);
    }

    private static void reply(HttpExchange call, int status, String body) throws IOException {
        try (call) {
            byte[] bytes = body.getBytes(UTF_8);
            call.sendResponseHeaders(status, bytes.length);
            call.getResponseBody().write(bytes);
        }
    }
}
