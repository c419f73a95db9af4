package io.partita.e2e.iam;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import io.partita.local.LocalStack;
import io.partita.spi.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails any test in which the pipeline made a call that its IAM policies would deny. JUnit finds it by itself, so it
 * covers every test that uses the shared stack. If all tests share one JVM, the granted actions that none
 * needed go to {@link #UNUSED}.
 */
public final class PermissionCheck implements BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private static final Path UNUSED = Path.of("target", "unused-actions.txt");
    private static final Supplier<Policies> POLICIES = Suppliers.memoize(() -> Policies.ofPipeline(Template.get()));
    private static final Set<String> USED = new HashSet<>();

    private static volatile Recording recording;
    private static volatile boolean found;

    public static void watch(LocalStack stack, ObjectStore store) {
        Template.prepare();
        recording = new Recording(stack, store);
    }

    /** Whether JUnit has found it. */
    public static boolean isActive() {
        return found && recording != null;
    }

    /** Throws if there are any, with one example for each caller and action. */
    public static void refuse(List<Need> denied, String test) {
        Map<String, String> examples = new TreeMap<>();
        denied.forEach(need -> examples.putIfAbsent(need.callers() + need.action(), need.toString()));
        if (!examples.isEmpty()) {
            throw new AssertionError("AWS would deny calls of %s. See PipelineFunction and Permissions:\n%s"
                    .formatted(test, String.join("\n", examples.values())));
        }
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        found = true;
    }

    @Override
    public void afterEach(ExtensionContext test) {
        check(test.getRequiredTestClass().getSimpleName() + "."
                + test.getRequiredTestMethod().getName());
    }

    @Override
    public void afterAll(ExtensionContext tests) throws IOException {
        if (recording != null) {
            check(tests.getRequiredTestClass().getSimpleName());
            recording.forgetProjects();
        }
        if (recording != null && Integer.getInteger("forkCount", 0) == 1) {
            Files.write(
                    UNUSED,
                    POLICIES.get().byCaller().keySet().stream()
                            .map(PermissionCheck::unusedBy)
                            .toList());
        }
    }

    private static void check(String test) {
        if (recording != null) {
            List<Need> needs = recording.take();
            needs.forEach(need -> need.callers().forEach(caller -> USED.add(caller + " " + need.action())));
            refuse(recording.denied(needs, POLICIES.get()), test);
        }
    }

    private static String unusedBy(String caller) {
        return POLICIES.get().byCaller().get(caller).stream()
                .flatMap(statement -> statement.actions().stream())
                .filter(action -> !action.startsWith("logs:") && !USED.contains(caller + " " + action))
                .distinct()
                .sorted()
                .collect(joining(" ", caller + ": ", ""));
    }
}
