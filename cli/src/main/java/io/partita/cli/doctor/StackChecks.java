package io.partita.cli.doctor;

import io.partita.cli.stack.Deployment;
import io.partita.cli.stack.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.sfn.model.StateMachineStatus;

/** The CloudFormation stack, and whether the user can reach what it holds. */
final class StackChecks {
    private static final String STACK = "stack";
    private static final String ACCESS = "access";
    private static final Set<String> SOUND = Set.of("CREATE_COMPLETE", "UPDATE_COMPLETE", "IMPORT_COMPLETE");

    private StackChecks() {}

    static List<CheckResult> of(Deployment deployment) {
        List<String> missing = Stream.of(Deployment.MODEL_MACHINE, Deployment.STAGING_DATABASE)
                .filter(key -> deployment.output(key).isEmpty())
                .toList();
        return List.of(
                status(deployment),
                missing.isEmpty()
                        ? CheckResult.ok(STACK, "It has all of Partita's outputs.")
                        : CheckResult.failed(
                                STACK,
                                "It lacks the outputs " + String.join(" and ", missing) + ".",
                                "Deploy it with this release. A stack of your own needs the outputs that PartitaStack has."));
    }

    static List<CheckResult> access(Stack stack) {
        List<CheckResult> findings = new ArrayList<>(List.of(bucket(stack)));
        Stream.of(Deployment.PROJECT_MACHINE, Deployment.MODEL_MACHINE)
                .flatMap(key -> stack.deployment().output(key).stream())
                .forEach(arn -> findings.add(machine(stack, arn)));
        stack.deployment().output(Deployment.STAGING_DATABASE).ifPresent(name -> findings.add(staging(stack, name)));
        return findings;
    }

    private static CheckResult status(Deployment deployment) {
        String status = deployment.status();
        String message = "The stack '%s' is %s.".formatted(deployment.name(), status);
        if (SOUND.contains(status)) {
            return CheckResult.ok(STACK, message);
        }
        if (status.startsWith("UPDATE_") && status.endsWith("_IN_PROGRESS")) {
            return CheckResult.warning(STACK, message, "Wait for the deployment to end, and check again.");
        }
        String advice = "Read its events in CloudFormation, mend the cause and run `cdk deploy` again.";
        return status.endsWith("_ROLLBACK_COMPLETE")
                ? CheckResult.warning(STACK, message + " It runs the version before the last deployment.", advice)
                : CheckResult.failed(STACK, message, advice);
    }

    private static CheckResult bucket(Stack stack) {
        String bucket = stack.bucket();
        return new Probe(ACCESS, "the bucket " + bucket, "s3:ListBucket on it").require(() -> {
            stack.aws().s3().listObjectsV2(list -> list.bucket(bucket).maxKeys(1));
            return CheckResult.ok(ACCESS, "The bucket " + bucket + " can be listed.");
        });
    }

    private static CheckResult machine(Stack stack, String arn) {
        String name = arn.substring(arn.lastIndexOf(':') + 1);
        return new Probe(ACCESS, "the state machine " + name, "states:DescribeStateMachine on it").require(() -> {
            StateMachineStatus status = stack.aws()
                    .sfn()
                    .describeStateMachine(describe -> describe.stateMachineArn(arn))
                    .status();
            String message = "The state machine " + name + " is ";
            return status == StateMachineStatus.ACTIVE
                    ? CheckResult.ok(ACCESS, message + "active.")
                    : CheckResult.failed(ACCESS, message + status + ".", "Deploy the stack again.");
        });
    }

    private static CheckResult staging(Stack stack, String database) {
        String message = "The Glue database " + database;
        return new Probe(ACCESS, "the Glue database " + database, "glue:GetDatabase, in IAM and in Lake Formation")
                .require(() -> stack.catalog().hasDatabase(database)
                        ? CheckResult.ok(ACCESS, message + " is there.")
                        : CheckResult.failed(ACCESS, message + " has gone.", "Create an empty database of that name."));
    }
}
