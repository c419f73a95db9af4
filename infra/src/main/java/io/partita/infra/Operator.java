package io.partita.infra;

import static com.google.common.collect.Streams.concat;
import static io.partita.infra.Grant.allow;

import io.partita.api.Access;
import io.partita.api.PipelineMachine;
import io.partita.base.S3Path;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awscdk.services.iam.ManagedPolicy;
import software.constructs.Construct;

/** The rights of someone who uses {@code partita --stack}: to start and follow runs, to query, and to run the self-test. */
record Operator(Permissions permissions) {
    Stream<Grant> grants() {
        return concat(runs(), queries(), selfTest(), removal(permissions.prefixedDatabases()));
    }

    /** Makes as many managed policies as the grants need, and gives their ARNs. */
    List<String> createPolicies(Construct scope) {
        return SharedPolicies.holding(new Construct(scope, "Operator"), "Lets its holder use partita --stack", grants())
                .stream()
                .map(ManagedPolicy::getManagedPolicyArn)
                .toList();
    }

    private Stream<Grant> runs() {
        Names names = permissions.names();
        return concat(
                allow(names.stackId(), "cloudformation:DescribeStacks"),
                allow(names.machineArn(PipelineMachine.PROJECT), "states:StartExecution"),
                allow(names.executionsArn(PipelineMachine.PROJECT), "states:StopExecution"),
                allow(
                        Stream.of(PipelineMachine.values()).map(names::machineArn),
                        "states:DescribeStateMachine",
                        "states:ListExecutions"),
                allow(
                        Stream.of(PipelineMachine.values()).map(names::executionsArn),
                        "states:DescribeExecution",
                        "states:GetExecutionHistory"),
                allow(permissions.projectArn(), "s3:GetObject"),
                permissions.files().read(permissions.own("projects", "runs", "journals", "reports")),
                permissions.files().write(permissions.own("projects", "reports")));
    }

    private Stream<Grant> queries() {
        return concat(
                permissions.grants(Access.SELECT_QUERIES),
                permissions.athena("athena:StopQueryExecution"),
                permissions.grants(Access.READ_QUERIES),
                permissions.grants(Access.READ_INPUTS));
    }

    private Stream<Grant> selfTest() {
        Names names = permissions.names();
        String database = names.selfTestDatabase();
        List<S3Path> files = permissions.own("data/" + database, "journals/" + database);
        return concat(
                permissions.catalog().onTables(List.of(database), "glue:CreateDatabase"),
                removal(List.of(database)),
                permissions.files().delete(files),
                allow(
                        Stream.of("athena/L-FC5F6546", "lambda/L-B99A9384")
                                .map(quota -> names.arn("servicequotas", quota)),
                        "servicequotas:GetServiceQuota"),
                // AWS's defaults belong to no account.
                allow("*", "servicequotas:GetAWSDefaultServiceQuota"));
    }

    private Stream<Grant> removal(List<String> databases) {
        return concat(
                permissions.catalog().dropTables(databases),
                permissions.catalog().dropDatabases(databases));
    }
}
