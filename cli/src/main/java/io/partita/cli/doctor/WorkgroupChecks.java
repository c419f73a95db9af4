package io.partita.cli.doctor;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.S3Path;
import io.partita.cli.stack.Stack;
import io.partita.report.Figures;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.athena.model.EngineVersion;
import software.amazon.awssdk.services.athena.model.GetWorkGroupResponse;
import software.amazon.awssdk.services.athena.model.ResultConfiguration;
import software.amazon.awssdk.services.athena.model.WorkGroup;
import software.amazon.awssdk.services.athena.model.WorkGroupConfiguration;
import software.amazon.awssdk.services.athena.model.WorkGroupState;

/** The settings of the stack's Athena workgroup. */
final class WorkgroupChecks {
    private static final String CHECK = "workgroup";
    private static final String ENGINE = "Athena engine version 3";

    private WorkgroupChecks() {}

    static List<CheckResult> of(Stack stack) {
        String name = stack.workgroup();
        try {
            GetWorkGroupResponse found = stack.aws().athena().getWorkGroup(get -> get.workGroup(name));
            return of(found.workGroup(), stack.bucket());
        } catch (SdkException e) {
            return List.of(new Probe(CHECK, "the workgroup " + name, "athena:GetWorkGroup on it").unreachable(e));
        }
    }

    static List<CheckResult> of(WorkGroup workgroup, String bucket) {
        WorkGroupConfiguration settings = requireNonNullElse(
                workgroup.configuration(), WorkGroupConfiguration.builder().build());
        Optional<S3Path> results = Optional.ofNullable(settings.resultConfiguration())
                .map(ResultConfiguration::outputLocation)
                .flatMap(S3Path::tryParse);
        return List.of(
                workgroup.state() == WorkGroupState.ENABLED
                        ? CheckResult.ok(CHECK, "The workgroup " + workgroup.name() + " is enabled.")
                        : CheckResult.failed(
                                CHECK,
                                "The workgroup " + workgroup.name() + " is turned off.",
                                "Turn it on in Athena."),
                engine(settings),
                results(results, bucket),
                Boolean.TRUE.equals(settings.enforceWorkGroupConfiguration()) && results.isPresent()
                        ? CheckResult.failed(
                                CHECK,
                                "It enforces its result location, so Athena refuses a CTAS with an external_location.",
                                "Turn off \"Override client-side settings\", or let the stack make its own workgroup.")
                        : CheckResult.ok(CHECK, "It lets a CTAS choose its location."),
                scanLimit(settings));
    }

    private static CheckResult engine(WorkGroupConfiguration settings) {
        String engine = Optional.ofNullable(settings.engineVersion())
                .map(EngineVersion::effectiveEngineVersion)
                .orElse("an unknown engine");
        return engine.equals(ENGINE)
                ? CheckResult.ok(CHECK, "It runs " + ENGINE + ".")
                : CheckResult.failed(CHECK, "It runs " + engine + ".", "Choose " + ENGINE + " in its settings.");
    }

    private static CheckResult results(Optional<S3Path> location, String bucket) {
        String advice = "Set its query result location to " + new S3Path(bucket, "results").folderUri();
        return location.map(path -> CheckResult.ok(CHECK, "Results go to " + path.folderUri()))
                .orElse(CheckResult.failed(CHECK, "It has no result location.", advice));
    }

    private static CheckResult scanLimit(WorkGroupConfiguration settings) {
        Long limit = settings.bytesScannedCutoffPerQuery();
        return CheckResult.ok(
                CHECK,
                limit == null
                        ? "It sets no limit on what one query may scan."
                        : "It cancels a query that scans more than " + Figures.bytes(limit) + ".");
    }
}
