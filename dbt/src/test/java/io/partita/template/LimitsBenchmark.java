package io.partita.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Prints how long each runaway template takes to be refused. It is not part of the build. Run it with {@code mvn test
 * -pl functions -am -Dtest=LimitsBenchmark -Dsurefire.failIfNoSpecifiedTests=false -DargLine=-Xmx512m}.
 */
class LimitsBenchmark {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final List<String> unrefused = new ArrayList<>();

    @Test
    void repeatedOperations() throws IOException {
        for (String operation : CostlyTemplates.lines("costly.txt")) {
            measure(operation, CostlyTemplates.repeating(operation, 99_999), CostlyTemplates.values(90_000), "limit");
        }
        assertThat(unrefused).isEmpty();
    }

    @Test
    void runaways() throws IOException {
        for (String line : CostlyTemplates.lines("runaway.txt")) {
            String source = line.substring(line.indexOf(' ') + 1);
            measure(
                    source,
                    Template.parse("a.sql", source),
                    CostlyTemplates.values(1),
                    line.substring(0, line.indexOf(' ')));
        }
        assertThat(unrefused).isEmpty();
    }

    private void measure(String name, Template template, Globals values, String limit) {
        long start = THREADS.getCurrentThreadCpuTime();
        long wall = System.nanoTime();
        Throwable failure = catchThrowable(() -> template.render(values));
        System.out.printf(
                "%5.1f s computing, %5.1f s in all: %s%n",
                (THREADS.getCurrentThreadCpuTime() - start) / 1e9, (System.nanoTime() - wall) / 1e9, name);
        if (!(failure instanceof TemplateException refusal
                && refusal.getMessage().contains(limit))) {
            unrefused.add(name + ": " + failure);
        }
    }
}
