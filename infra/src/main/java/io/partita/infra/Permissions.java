package io.partita.infra;

import static com.google.common.collect.Streams.concat;
import static io.partita.infra.Grant.allow;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.partita.api.Access;
import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMachine;
import io.partita.base.S3Path;
import io.partita.replay.Fence;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awscdk.services.iam.PolicyStatement;

/**
 * Turns the {@link Access} that a function declares into IAM statements. Athena reads and writes with the rights of
 * whoever starts a query, so starting one brings rights in Glue and S3 along.
 *
 * @param bucket the root of the stack's bucket
 * @param results where the workgroup puts the results of queries
 * @param projectArn covers the deployed project bundle
 */
record Permissions(
        Names names, S3Path bucket, S3Path results, String projectArn, Footprint footprint, PartitaProps props) {
    /** All of a function's rights but those on {@link #projectFiles}. */
    List<PolicyStatement> statementsFor(PipelineFunction function) {
        Set<String> shared = Set.copyOf(projectFiles());
        return Grant.statements(grantsOf(function).map(grant -> grant.except(shared)));
    }

    /** The ARNs of the files in the folders that the project writes. */
    List<String> projectFiles() {
        return files().objects(footprint.locations()).toList();
    }

    Set<String> actionsOnProjectFiles(PipelineFunction function) {
        Set<String> shared = Set.copyOf(projectFiles());
        return grantsOf(function)
                .filter(grant -> grant.resources().stream().anyMatch(shared::contains))
                .flatMap(grant -> grant.actions().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Stream<Grant> grantsOf(PipelineFunction function) {
        return function.access().stream().flatMap(this::grants);
    }

    Stream<Grant> grants(Access access) {
        FileGrants files = files();
        CatalogGrants catalog = catalog();
        List<String> staging = List.of(names.stagingDatabase());
        return switch (access) {
            case READ_PROJECT -> concat(allow(projectArn, "s3:GetObject"), files.read(own("projects")));
            case READ_INPUTS -> concat(files.read(footprint.inputs()), files.read(props.sourceBuckets));
            case STATE -> files.readAndPut(own("runs", "journals", "reports"));
            case FENCE_STEPS -> files.put(files.objects(own("runs")).map(runs -> runs + "/" + Fence.FILE));
            case READ_JOURNALS -> files.read(own("journals"));
            case DELETE_JOURNAL_FILES -> files.delete(own("journals"));
            case MARK_SCHEDULES -> files.readAndPut(own("schedules"));
            case FORGET_SCHEDULES -> files.delete(own("schedules"));
            case READ_QUERIES ->
                concat(athena("athena:GetQueryExecution", "athena:GetQueryResults"), files.read(resultFolders()));
            case SELECT_QUERIES -> concat(startQueries(), account().readCatalogs(), files.readThroughAthena(tables()));
            // No right to delete: a function that stages cannot remove a live table's files.
            case STAGE_QUERIES ->
                concat(
                        grants(Access.SELECT_QUERIES),
                        files.writeThroughAthena(data()),
                        catalog.add(staging),
                        // For Athena to take back a CTAS or an INSERT that fails.
                        catalog.onTables(staging, "glue:DeleteTable"),
                        catalog.dropPartitions(staging));
            case USER_QUERIES ->
                concat(
                        grants(Access.STAGE_QUERIES),
                        grants(Access.WRITE_CATALOG),
                        grants(Access.CREATE_DATABASES),
                        // For macros that tag tables, and for stored failures.
                        grants(Access.PROTECT_TABLES),
                        // For adapter.drop_schema.
                        catalog.dropDatabases(databases()),
                        files.delete(data()),
                        catalog.write(props.writableDatabases),
                        files.writeThroughAthena(props.writableBuckets),
                        files.delete(props.writableBuckets));
            case MAINTENANCE_QUERIES ->
                concat(
                        startQueries(),
                        files.readThroughAthena(data()),
                        files.writeThroughAthena(data()),
                        files.delete(data()),
                        catalog.onTables(databases(), "glue:UpdateTable"));
            case CANCEL_QUERIES ->
                athena(
                        "athena:ListQueryExecutions",
                        "athena:GetQueryExecution",
                        "athena:BatchGetQueryExecution",
                        "athena:StopQueryExecution");
            case READ_CATALOG -> catalog.read(readableDatabases());
            case LIST_DATABASES -> catalog.onTables(readableDatabases(), "glue:GetDatabases");
            case CREATE_DATABASES ->
                concat(
                        catalog.onDatabases(databases(), "glue:CreateDatabase"),
                        account().tagDatabases());
            case CREATE_STAGING_TABLES -> catalog.onTables(staging, "glue:CreateTable");
            case WRITE_STAGING_CATALOG -> catalog.add(staging);
            case DROP_STAGING_TABLES -> catalog.dropTables(staging);
            case WRITE_CATALOG -> catalog.write(databases());
            case READ_PROTECTION -> account().readProtection();
            case PROTECT_TABLES -> account().protectTables();
            case LIST_DATA -> files.list(data());
            case READ_TABLES -> files.read(tables());
            case COPY_DATA -> concat(files.read(data()), files.write(data()));
            case READ_SCRATCH -> files.read(own("scratch"));
            case READ_GOOGLE_SECRET -> allow(Stream.ofNullable(props.google.secret()), "secretsmanager:GetSecretValue");
            case DELETE_DATA -> files.delete(data());
            case DESCRIBE_EXECUTIONS ->
                allow(Stream.of(PipelineMachine.values()).map(names::executionsArn), "states:DescribeExecution");
            case WAKE_LANES -> allow(names.machineArn(PipelineMachine.PROJECT), "states:SendTaskSuccess");
            case READ_HISTORIES ->
                allow(Stream.of(PipelineMachine.values()).map(names::executionsArn), "states:GetExecutionHistory");
            case START_MODEL -> allow(names.machineArn(PipelineMachine.MODEL), "states:StartExecution");
        };
    }

    /** What any query needs, whatever it reads or writes. */
    private Stream<Grant> startQueries() {
        return concat(
                athena("athena:StartQueryExecution", "athena:GetWorkGroup"),
                allow(names.arn("athena", "datacatalog/AwsDataCatalog"), "athena:GetDataCatalog"),
                files().read(resultFolders()),
                files().writeThroughAthena(resultFolders()),
                grants(Access.READ_CATALOG),
                // The action takes no resource. What it reaches is decided by the grants in Lake Formation.
                allow("*", "lakeformation:GetDataAccess"),
                grants(Access.LIST_DATABASES),
                // Athena looks up the database "default" even for a query that names all of its tables in full.
                catalog().onDatabases(List.of("default"), "glue:GetDatabase"));
    }

    Stream<Grant> athena(String... actions) {
        return allow(
                concat(Stream.of(names.workgroup()), footprint.needs().workGroups().stream())
                        .map(name -> names.arn("athena", "workgroup/" + name)),
                actions);
    }

    FileGrants files() {
        return new FileGrants(names, props.kmsKeys);
    }

    CatalogGrants catalog() {
        return new CatalogGrants(names, props.kmsKeys, prefixedDatabases());
    }

    AccountGrants account() {
        return new AccountGrants(names, footprint.needs(), props);
    }

    private List<S3Path> resultFolders() {
        return concat(Stream.of(results), props.resultFolders.stream()).toList();
    }

    private List<String> databases() {
        return concat(footprint.databases().stream(), Stream.of(names.selfTestDatabase()), prefixedDatabases().stream())
                .toList();
    }

    List<String> prefixedDatabases() {
        return props.databasePrefixes.stream().map(prefix -> prefix + "*").toList();
    }

    private List<String> readableDatabases() {
        return ImmutableList.copyOf(Iterables.concat(
                List.of(names.stagingDatabase()), databases(), footprint.sourceDatabases(), props.writableDatabases));
    }

    private List<S3Path> tables() {
        return ImmutableList.copyOf(Iterables.concat(data(), props.sourceBuckets, props.writableBuckets));
    }

    private List<S3Path> data() {
        return concat(own("data", "scratch").stream(), footprint.locations().stream())
                .toList();
    }

    List<S3Path> own(String... folders) {
        return Stream.of(folders).map(bucket::resolve).toList();
    }
}
