package io.partita.local.gateway;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.partita.base.PartitaException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The local stack's HTTP port. Signatures are not verified, so it listens on loopback alone and refuses what a web page
 * could make a browser send: a request with an {@code Origin}, or for a host name that was pointed at this machine.
 */
public final class Gateway implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);
    private static final int BACKLOG = 1024;
    private static final int CLOSE_WAIT_SECONDS = 5;

    static {
        // The JDK's server takes these from system properties alone, once. Clients' pools, not the server, should be
        // the ones to close idle connections, and without "nodelay" each reply would stall for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "10000");
        System.setProperty("sun.net.httpserver.idleInterval", "3600");
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<String, JsonService> services = new ConcurrentHashMap<>();
    private final List<CallListener> listeners = new CopyOnWriteArrayList<>();
    private final Faults faults = new Faults();
    private final Stats stats = new Stats();
    private final Controls controls = new Controls(faults, stats);
    private final CallRunner dispatcher = new CallRunner(faults, stats, listeners);
    private volatile @Nullable RestService s3;
    private volatile @Nullable GoogleService google;

    private Gateway(HttpServer server) {
        this.server = server;
    }

    /**
     * Starts listening, with no services yet.
     *
     * @param port 0 for any free one
     */
    public static Gateway start(int port) {
        HttpServer server;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(LOOPBACK), port), BACKLOG);
        } catch (IOException | IllegalArgumentException e) {
            throw new PartitaException(
                    "The local stack cannot listen on port %d (%s). Choose another port."
                            .formatted(port, e.getMessage()),
                    e);
        }
        Gateway gateway = new Gateway(server);
        server.createContext("/", gateway::handle);
        server.setExecutor(gateway.threads);
        server.start();
        return gateway;
    }

    public URI endpoint() {
        return URI.create("http://" + LOOPBACK + ":" + server.getAddress().getPort());
    }

    public void serve(JsonService service) {
        services.put(service.targetPrefix(), service);
    }

    /** Sets the service for every request that no other claims. */
    public void serveS3(RestService service) {
        s3 = service;
    }

    public void serveGoogle(GoogleService service) {
        google = service;
    }

    public Faults faults() {
        return faults;
    }

    public Stats stats() {
        return stats;
    }

    public void addListener(CallListener listener) {
        listeners.add(listener);
    }

    public void removeListener(CallListener listener) {
        listeners.remove(listener);
    }

    /** Stops listening, and gives the calls under way a few seconds to end. */
    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
        try {
            if (!threads.awaitTermination(CLOSE_WAIT_SECONDS, TimeUnit.SECONDS)) {
                threads.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange;
                Reply reply = answer(exchange)) {
            // A client that is still sending would see a broken connection instead of the reply.
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            reply.send(exchange);
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        try {
            refuseBrowsers(exchange.getRequestHeaders());
            RestRequest request = new RestRequest(exchange);
            return Controls.accepts(request) ? controls.answer(request) : dispatcher.dispatch(route(request));
        } catch (AwsError e) {
            return S3Route.errorReply(e);
        }
    }

    private Route route(RestRequest request) {
        Optional<String> target = request.header("X-Amz-Target");
        if (target.isPresent()) {
            return new JsonRoute(request, target.get(), services, faults);
        }
        // Lake Formation names its operations in the path, so only the signature tells it from S3.
        if (request.header("Authorization").orElse("").contains("/lakeformation/aws4_request")) {
            return new JsonRoute(request, "lakeformation." + request.path().substring(1), services, faults);
        }
        if (StsRoute.accepts(request)) {
            return new StsRoute(request);
        }
        if (google instanceof GoogleService service && GoogleRoute.accepts(request)) {
            return new GoogleRoute(request, service, faults);
        }
        RestService storage = s3;
        if (storage == null) {
            throw new AwsError(503, "ServiceUnavailable", "The local stack is not serving S3 yet.", Map.of());
        }
        return new S3Route(request, storage);
    }

    private static void refuseBrowsers(Headers headers) {
        if (!LOOPBACK_HOST
                .matcher(requireNonNullElse(headers.getFirst("Host"), ""))
                .matches()) {
            throw new AwsError(
                    403,
                    "AccessDenied",
                    "The local stack answers only as 127.0.0.1 or localhost. For S3, use path-style addressing.",
                    Map.of());
        }
        if (headers.containsKey("Origin")) {
            throw new AwsError(403, "AccessDenied", "The local stack does not answer web pages.", Map.of());
        }
    }
}
