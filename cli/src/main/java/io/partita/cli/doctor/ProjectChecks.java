package io.partita.cli.doctor;

import io.partita.cli.stack.Stack;
import io.partita.compile.Project;
import io.partita.report.Figures;
import io.partita.spi.Catalog;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;

/** Whether a project's sources and buckets are there, as far as the user's own rights show. */
final class ProjectChecks {
    static final String CHECK = "project";

    private ProjectChecks() {}

    static List<CheckResult> of(Stack stack, Project project, Collection<String> buckets) {
        return Stream.concat(
                        project.sourceDatabases().stream().map(database -> source(stack, project, database)),
                        buckets.stream().map(bucket -> bucket(stack, bucket)))
                .toList();
    }

    private static CheckResult source(Stack stack, Project project, String database) {
        String subject = "the source database " + database;
        Catalog catalog = stack.catalog();
        return new Probe(CHECK, subject, "glue:GetDatabase and glue:GetTables on it").attempt(() -> {
            int tables = catalog.tables(database, "").size();
            if (tables > 0) {
                return CheckResult.ok(
                        CHECK, "Found " + Figures.count(tables, "table", "tables") + " in " + subject + ".");
            }
            String advice = "Check the source's schema and the region, and any Lake Formation grants.";
            boolean ownDatabase = project.nodes().stream()
                    .anyMatch(node ->
                            node.kind().hasTable() && node.table().database().equals(database));
            return ownDatabase || catalog.hasDatabase(database)
                    ? CheckResult.warning(CHECK, "Found no table in " + subject + ".", advice)
                    : CheckResult.failed(CHECK, "Could not find " + subject + ".", advice);
        });
    }

    private static CheckResult bucket(Stack stack, String bucket) {
        return new Probe(CHECK, "the bucket " + bucket, "s3:ListBucket on it").attempt(() -> {
            try {
                stack.aws().s3().listObjectsV2(list -> list.bucket(bucket).maxKeys(1));
                return CheckResult.ok(CHECK, "The bucket " + bucket + " is there.");
            } catch (NoSuchBucketException | IllegalArgumentException e) {
                return CheckResult.failed(
                        CHECK,
                        "The bucket " + bucket + " does not exist.",
                        "Create it, or change the location in profiles.yml or the model.");
            }
        });
    }
}
