package io.partita.infra;

import io.github.cdklabs.cdknag.AwsSolutionsChecks;
import io.partita.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awscdk.App;
import software.amazon.awscdk.Aspects;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.iam.AccountRootPrincipal;
import software.amazon.awscdk.services.iam.Role;

/** The stacks that the tests look at. They are synthesized once, in one app. */
final class Stacks {
    static final int SCATTERED_MODELS = 123;

    /** As {@code cdk deploy} makes it with no context. */
    static final Synthesized DEFAULT;
    /** With a data directory, a source, many models that have a location of their own, and the options that add things. */
    static final Synthesized SALES;
    /** The construct in a stack of one's own, with the options that use what exists. */
    static final Synthesized EXISTING;

    static final List<Synthesized> ALL;

    static final String KEY = "arn:aws:kms:us-east-1:111122223333:key/1234abcd";
    static final String SECRET = "arn:aws:secretsmanager:us-east-1:111122223333:secret:google-AbCdEf";
    static final String TOPIC = "arn:aws:sns:us-east-1:111122223333:pages";

    private static final Path SHOP = Repository.ROOT.resolve("examples/shop");

    static {
        App app = App.Builder.create()
                .outdir("target/cdk.out")
                .treeMetadata(false)
                .build();
        Aspects.of(app)
                .add(AwsSolutionsChecks.Builder.create()
                        .reports(false)
                        .logIgnores(true)
                        .verbose(true)
                        .build());
        Stack standard = new PartitaStack(app, ContextSettings.read(Map.of(), SHOP, Map.of()));
        Stack sales = new PartitaStack(app, ContextSettings.read(salesContext(), salesProject(), Map.of()));
        Stack existing = existing(app);
        DEFAULT = new Synthesized(standard);
        SALES = new Synthesized(sales);
        EXISTING = new Synthesized(existing);
        ALL = List.of(DEFAULT, SALES, EXISTING);
    }

    private Stacks() {}

    private static Map<?, ?> salesContext() {
        return Json.read("""
                {"target": "prod", "stackName": "Sales-Prod", "maxQueries": "5", "scanLimit": "1.5 TB",
                 "sourceBuckets": "landing, s3://shared/events", "sourceDatabases": ["lookups"], "kmsKeys": "%s",
                 "writableBuckets": "s3://audit/log", "writableDatabases": "audit",
                 "googleSecret": "%s", "sourceCatalogs": ["partner=444455556666", "CRM=arn:aws:lambda:us-east-1:111122223333:function:crm"],
                 "resultFolders": "s3://heavy/results",
                 "databasePrefixes": "pr_", "dataFolders": "s3://previews/tables",
                 "alarmEmails": ["oncall@example.com"], "schedule": "cron(0 3 * * ? *)", "timeZone": "Europe/Paris",
                 "schedules": {
                   "hourly": {"schedule": "rate(1 hour)", "timeZone": "Asia/Tokyo", "command": "run",
                              "select": ["orders", "regional"], "exclude": "nested",
                              "vars": {"region": "eu", "note": "it's \\"${here}\\"\\n", "days": 2}},
                   "monthly": {"schedule": "cron(0 3 1 * ? *)", "fullRefresh": true}}}""".formatted(KEY, SECRET), Map.class);
    }

    private static Stack existing(App app) {
        Stack stack = new Stack(app, "Existing");
        PartitaSchedule weekdays = PartitaSchedule.builder("weekdays", "cron(0 6 ? * MON-FRI *)")
                .timeZone("America/Lima")
                .command("run")
                .select("orders+")
                .exclude("monthly_sales")
                .vars(Map.of("days", 3))
                .fullRefresh(true)
                .build();
        PartitaProps props = PartitaProps.builder(SHOP)
                .name("Existing")
                .environment(Map.of())
                .addSchedule(weekdays)
                .sourceDatabases(List.of("raw"))
                .bucket("our-bucket")
                .workgroup("analytics", "s3://our-results/athena/")
                .kmsKeys(List.of(KEY))
                .alarmTopic(TOPIC)
                .alarmEmails(List.of("oncall@example.com"))
                .build();
        new Partita(stack, "Pipeline", props)
                .grantOperate(Role.Builder.create(stack, "Operator")
                        .assumedBy(new AccountRootPrincipal())
                        .build());
        return stack;
    }

    private static Path salesProject() {
        Map<String, String> models = new HashMap<>(Map.of(
                "sources.yml",
                "sources: [{name: raw, tables: [{name: orders, columns: [{name: id, data_tests: [unique]}]}]}]",
                "orders.sql",
                "{{ config(materialized='table', schema='marts') }} select * from {{ source('raw', 'orders') }}",
                "regional.sql",
                "{{ config(materialized='table', schema=var('region', 'marts')) }} select 1 as id",
                "nested.sql",
                placedAt("s3://lake/tables/nested"),
                "starred.sql",
                placedAt("s3://exports/a*b")));
        models.put("far.yml", """
                sources: [{name: far, database: partner, tables: [{name: t}]}, {name: pg, database: crm, tables: [{name: t}]}]""");
        models.put("filtered.sql", """
                {{ config(work_group='heavy', lf_grants={'data_cell_filters': {'enabled': true, 'filters': {} } }) }} select 1 as id""");
        models.put("../loads/clicks.yml.liquid", """
                in: {type: s3, bucket: drops, path_prefix: "clicks/{{ env.DAY }}"}
                out: {type: athena, table: clicks}""");
        models.put("../loads/exported.yml", """
                in: {type: s3, bucket: drops, path_prefix: clicks}
                out: {type: bigquery, dataset: logs, table: clicks}""");
        IntStream.range(0, SCATTERED_MODELS)
                .forEach(n -> models.put("report_" + n + ".sql", placedAt("s3://exports/reports/" + n)));
        try {
            return Repository.writeProject(Path.of("target/sales").toAbsolutePath(), models);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String placedAt(String location) {
        return "{{ config(materialized='table', external_location='" + location + "') }} select 1 as id";
    }
}
