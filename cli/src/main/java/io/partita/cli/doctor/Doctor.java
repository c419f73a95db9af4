package io.partita.cli.doctor;

import com.google.common.util.concurrent.Uninterruptibles;
import io.partita.cli.output.Terminal;
import io.partita.cli.run.ScratchDatabase;
import io.partita.cli.stack.Deployment;
import io.partita.cli.stack.Stack;
import io.partita.compile.Project;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Examines a stack, and passes on each finding as soon as it is made. */
public final class Doctor {
    private final Stack stack;
    private final Consumer<CheckResult> listener;
    private final List<CheckResult> findings = new CopyOnWriteArrayList<>();

    public Doctor(Stack stack, Consumer<CheckResult> listener) {
        this.stack = stack;
        this.listener = listener;
    }

    public List<CheckResult> findings() {
        return List.copyOf(findings);
    }

    public void checkStack() {
        StackChecks.of(stack.deployment()).forEach(this::add);
        WorkgroupChecks.of(stack).forEach(this::add);
        StackChecks.access(stack).forEach(this::add);
        QuotaChecks.of(stack).forEach(this::add);
    }

    public void checkProject(String name, Project project, Collection<String> buckets) {
        add(CheckResult.ok(ProjectChecks.CHECK, "The project in " + name + " can be read."));
        ProjectChecks.of(stack, project, buckets).forEach(this::add);
    }

    public void noteBrokenProject(String problem) {
        add(CheckResult.failed(
                ProjectChecks.CHECK, problem, "Mend the project; `partita ls` reads it without a stack."));
    }

    public void noteNoProject() {
        add(CheckResult.skipped(ProjectChecks.CHECK, "There is no project here. --project-dir names one."));
    }

    /**
     * On an interrupt, the current run is left to end. Stopping it would set off a recovery minutes later, which would
     * write to the scratch database after it has been removed.
     */
    public void selfTest(Terminal terminal) throws InterruptedException {
        if (findings.stream()
                .anyMatch(found -> found.isFailure() && !found.check().equals(ProjectChecks.CHECK))) {
            add(CheckResult.skipped(SelfTest.CHECK, "Mend the stack first."));
            return;
        }
        String database = stack.deployment().output(Deployment.STAGING_DATABASE).orElseThrow() + "_doctor";
        ScratchDatabase scratch = new ScratchDatabase(stack, database, "data/" + database);
        terminal.note("Running the self-test in the database " + scratch.name() + "...");
        AtomicBoolean calledOff = new AtomicBoolean();
        Thread test = Thread.ofPlatform().start(() -> new SelfTest(stack, scratch, this::add).run(calledOff::get));
        try {
            test.join();
        } catch (InterruptedException e) {
            calledOff.set(true);
            terminal.note("Clearing up once the run has ended. If that takes too long, the next `%s` does it."
                    .formatted(stack.command("doctor")));
            Uninterruptibles.joinUninterruptibly(test);
            throw e;
        }
    }

    private void add(CheckResult finding) {
        findings.add(finding);
        listener.accept(finding);
    }
}
