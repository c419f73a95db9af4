package io.partita.cli;

import io.partita.base.PartitaException;
import io.partita.cli.doctor.CheckResult;
import io.partita.cli.doctor.Doctor;
import io.partita.cli.stack.Stack;
import io.partita.report.Figures;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Check a deployment, and try it out in a scratch database.")
final class DoctorCommand extends StackUser {

    @Option(names = "--skip-self-test", description = "Only look: run no query, and change nothing.")
    boolean skipSelfTest;

    @Option(names = "--json", description = "Print the findings as JSON, and nothing else, on standard output.")
    boolean json;

    record Diagnosis(boolean healthy, List<CheckResult> findings) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Stack stack = connect()) {
            Consumer<String> print = json ? terminal()::note : terminal()::result;
            Doctor doctor = new Doctor(stack, finding -> print.accept(finding.text()));
            doctor.checkStack();
            projectOptions.findProject().ifPresentOrElse(_ -> checkProject(doctor, stack), doctor::noteNoProject);
            if (!skipSelfTest) {
                doctor.selfTest(terminal());
            }
            List<CheckResult> findings = doctor.findings();
            boolean healthy = findings.stream().noneMatch(CheckResult::isFailure);
            if (json) {
                terminal().json(new Diagnosis(healthy, findings));
            } else {
                String failures = count(findings, CheckResult.Status.FAILED, "failure");
                terminal()
                        .result("\n" + failures + " and " + count(findings, CheckResult.Status.WARNING, "warning")
                                + ".");
            }
            return healthy ? Failures.SUCCESS : Failures.FAILED;
        }
    }

    private void checkProject(Doctor doctor, Stack stack) {

        try {
            OpenProject project = projectOptions.open(given(), environment());
            // The local stack makes buckets on demand.
            List<String> buckets = stack.localEndpoint().isPresent() ? List.of() : List.copyOf(project.buckets());
            doctor.checkProject(project.folder().toString(), project.project(), buckets);
        } catch (PartitaException broken) {
            doctor.noteBrokenProject(broken.getMessage());
        }
    }

    private static String count(List<CheckResult> findings, CheckResult.Status status, String noun) {
        return Figures.count(
                findings.stream().filter(finding -> finding.status() == status).count(), noun, noun + "s");
    }
}
