package io.partita.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.PartitaException;
import io.partita.cli.output.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeStackTest {
    @TempDir
    Path folder;

    private final StringWriter messages = new StringWriter();
    private Path home;
    private HomeStack stack;

    @BeforeEach
    void install() throws IOException {
        home = folder.resolve("a home");
        Files.writeString(folder.resolve("local.classpath"), System.getProperty("java.class.path"));
        Files.writeString(folder.resolve("jvm.options"), "-XX:TieredStopAtLevel=1 " + FakeStack.class.getName());
        PrintWriter writer = new PrintWriter(messages);
        Map<String, String> environment = Map.of(
                "PARTITA_HOME", home.toString(), "PATH", System.getenv("PATH"), "AWS_SESSION_TOKEN", "the user's");
        stack = new HomeStack(environment, new Terminal(writer, writer, false), () -> folder);
    }

    @AfterEach
    void stop() throws Exception {
        stack.down();
    }

    @Test
    void upTwiceGivesOneStackWhichStaysUntilDown() throws Exception {
        LocalEndpoint endpoint = stack.up();
        assertThat(stack.up()).isEqualTo(endpoint);
        stack.join().release();
        assertThat(stack.find()).contains(endpoint);

        assertThat(stack.down()).isTrue();
        assertThat(endpoint.answers()).isFalse();
        assertThat(stack.find()).isEmpty();
    }

    @Test
    void commandsAtOnceShareATemporaryStackWhichEndsWithTheLast() throws Exception {
        List<HomeStack.Lease> leases;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<HomeStack.Lease> join = stack::join;
            leases = threads.invokeAll(List.of(join, join)).stream()
                    .map(Future::resultNow)
                    .toList();
        }
        LocalEndpoint endpoint = leases.getFirst().endpoint();
        assertThat(leases.getLast().endpoint()).isEqualTo(endpoint);

        leases.getFirst().release();
        assertThat(endpoint.answers()).isTrue();
        leases.getLast().release();
        assertThat(endpoint.answers()).isFalse();
    }

    @Test
    void upMakesATemporaryStackStay() throws Exception {
        HomeStack.Lease lease = stack.join();
        assertThat(stack.find()).isEmpty();
        stack.up();
        lease.release();
        assertThat(stack.find()).contains(lease.endpoint());
    }

    @Test
    void aTemporaryStackEndsWhenItsUserVanishes() throws Exception {
        HomeStack.Lease lease = stack.join();
        Files.delete(lease.userFile());
        awaitUntil(() -> !Files.exists(home.resolve("stack.json")));
        assertThat(lease.endpoint().answers()).isFalse();
    }

    @Test
    void downWaitsForTheCommandsThatUseTheStack() throws Exception {
        LocalEndpoint endpoint = stack.up();
        HomeStack.Lease lease = stack.join();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<Boolean> down = threads.submit(stack::down);
            awaitUntil(() -> messages.toString().contains("Waiting for the commands"));
            boolean answered = endpoint.answers();
            lease.release();
            assertThat(answered).isTrue();
            assertThat(down.get()).isTrue();
        }
        assertThat(endpoint.answers()).isFalse();
    }

    @Test
    void downSparesAnotherProcessThatHasTheRecordedId() throws Exception {
        Process bystander = new ProcessBuilder("sleep", "60").start();
        try {
            writeAddress("{\"formatVersion\": 1, \"endpoint\": \"\", \"pid\": " + bystander.pid() + "}");
            assertThat(stack.down()).isFalse();
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void aKilledStackIsReplaced() throws Exception {
        stack.up();
        long killed = recordedPid();
        ProcessHandle process = ProcessHandle.of(killed).orElseThrow();
        process.destroyForcibly();
        process.onExit().get();

        assertThat(stack.find()).isEmpty();
        assertThat(stack.up().answers()).isTrue();
        assertThat(recordedPid()).isNotEqualTo(killed);
    }

    @Test
    void anAddressThatWasCutShortIsIgnored() throws Exception {
        writeAddress("{\"formatVersion\": 1, \"endp");
        assertThat(stack.find()).isEmpty();
    }

    @Test
    void anAddressInANewerFormatIsRefused() throws Exception {
        writeAddress("{\"formatVersion\": 2}");
        assertThatThrownBy(stack::up).hasMessageContaining("stack.json was written by a newer Partita");
        Files.delete(home.resolve("stack.json"));
    }

    @Test
    void theStackGetsDummyKeysInPlaceOfTheUsers() throws Exception {
        stack.up();
        assertThat(Files.readString(home.resolve("environment.json")))
                .doesNotContain("AWS_SESSION_TOKEN")
                .contains("\"AWS_ACCESS_KEY_ID\":\"local\"", "\"AWS_EC2_METADATA_DISABLED\":\"true\"");
    }

    @Test
    void aStackThatCannotStartShowsItsLog() throws Exception {
        Files.writeString(folder.resolve("jvm.options"), "-XX:+NoSuchOption");
        assertThatThrownBy(stack::up)
                .isInstanceOf(PartitaException.class)
                .hasMessageContainingAll("stack.log", "NoSuchOption");
    }

    @Test
    void lookingForAStackMakesNoHome() throws Exception {
        assertThat(stack.find()).isEmpty();
        assertThat(stack.down()).isFalse();
        assertThat(home).doesNotExist();
    }

    private long recordedPid() throws IOException {
        return new StackHome(home).address().orElseThrow().pid();
    }

    private void writeAddress(String json) throws IOException {
        Files.writeString(Files.createDirectories(home).resolve("stack.json"), json);
    }

    /** Gives up after a minute, and leaves the verdict to the caller's assertion. */
    private static void awaitUntil(BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; tries < 1200 && !condition.getAsBoolean(); tries++) {
            Thread.sleep(50);
        }
    }
}
