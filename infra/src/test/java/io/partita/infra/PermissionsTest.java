package io.partita.infra;

import static io.partita.infra.Stacks.DEFAULT;
import static io.partita.infra.Stacks.SALES;
import static io.partita.infra.Synthesized.resourcesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMachine;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.compile.AccountNeeds;
import io.partita.infra.Synthesized.Right;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PermissionsTest {
    @ParameterizedTest
    @EnumSource(PipelineFunction.class)
    void theOnlyWildcardIsLakeFormationsForThoseThatStartQueries(PipelineFunction function) {
        // The default stack does not use Lake Formation, and has no load into BigQuery.
        List<Right> rights = (function == PipelineFunction.WRITE_BIGQUERY ? SALES : DEFAULT).rights(function);
        boolean queries = rights.stream().anyMatch(right -> right.action().equals("athena:StartQueryExecution"));

        assertThat(function.startsQueries()).isEqualTo(queries);
        assertThat(rights)
                .isNotEmpty()
                .filteredOn(right ->
                        right.action().contains("*") || right.resource().equals("*"))
                .map(right -> right.action())
                .isEqualTo(queries ? List.of("lakeformation:GetDataAccess") : List.of());
    }

    @ParameterizedTest
    @EnumSource(PipelineFunction.class)
    void nobodyMayChangeASource(PipelineFunction function) {
        assertThat(SALES.rights(function))
                .filteredOn(
                        right -> right.resource().matches("s3:::(landing|shared|drops).*|glue:\\w+/(raw|lookups).*"))
                .allMatch(right -> right.action().matches("\\w+:(Get|List|BatchGet).*"));
    }

    @Test
    void theFunctionThatReportsReachesOnlyStateHistoriesAndDefinitions() {
        assertThat(SALES.rights(PipelineFunction.REPORT_RUN))
                .filteredOn(
                        right -> !right.action().matches("(logs|kms):.*|states:GetExecutionHistory|glue:(Batch)?Get.*"))
                .map(Right::resource)
                .containsOnly("s3:::BUCKET", "s3:::BUCKET/runs/*", "s3:::BUCKET/journals/*", "s3:::BUCKET/reports/*");
    }

    @Test
    void aStagingQueryMayReadTheSourcesAndWriteItsFiles() {
        List<Right> rights = SALES.rights(PipelineFunction.CTAS_TMP);

        assertThat(resourcesOf(rights, "athena:StartQueryExecution"))
                .containsExactly("athena:workgroup/Sales-Prod", "athena:workgroup/heavy");
        assertThat(resourcesOf(rights, "glue:GetPartitions"))
                .contains("glue:table/raw/*", "glue:table/lookups/*", "glue:table/sales_marts/*");
        assertThat(resourcesOf(rights, "s3:GetObject"))
                .contains("s3:::landing/*", "s3:::shared/events/*", "s3:::lake/tables/*");
        assertThat(resourcesOf(rights, "s3:PutObject"))
                .contains("s3:::lake/tables/*", "s3:::BUCKET/results/*", "s3:::BUCKET/scratch/*");
        assertThat(resourcesOf(rights, "kms:Decrypt")).containsExactly(Stacks.KEY);
    }

    @Test
    void lakeFormationIsChangedOnlyByThoseThatPublishOrRunUsersCode() {
        assertThat(allowedTo("lakeformation:GrantPermissions"))
                .containsExactlyInAnyOrder(
                        PipelineFunction.RENDER_MODEL,
                        PipelineFunction.RUN_TESTS,
                        PipelineFunction.DELETE_OVERLAPPING_PARTITIONS,
                        PipelineFunction.BATCH_CREATE_PARTITIONS,
                        PipelineFunction.RUN_HOOKS);
        assertThat(allowedTo("lakeformation:AddLFTagsToResource"))
                .contains(PipelineFunction.PLAN_RUN)
                .doesNotContain(PipelineFunction.PREPARE_PUBLISH, PipelineFunction.CTAS_TMP);
        assertThat(allowedTo("lakeformation:ListPermissions")).contains(PipelineFunction.PREPARE_PUBLISH);
    }

    @Test
    void onlyThoseThatRunMacrosMayDropADatabase() {
        assertThat(allowedTo("glue:DeleteDatabase"))
                .containsExactlyInAnyOrder(
                        PipelineFunction.RENDER_MODEL, PipelineFunction.RUN_TESTS, PipelineFunction.RUN_HOOKS);
    }

    @Test
    void maintenanceMayOnlyRewriteTheProjectsTablesAndDropStagingTables() {
        List<Right> rights = SALES.rights(PipelineFunction.MAINTAIN_TABLE);

        assertThat(rights)
                .map(Right::action)
                .filteredOn(action -> action.matches("(glue|lakeformation|lambda):(?!Get|BatchGet).*"))
                .containsOnly("glue:UpdateTable", "glue:DeleteTable", "glue:BatchDeleteTable");
        assertThat(resourcesOf(rights, "glue:DeleteTable"))
                .containsOnly("glue:catalog", "glue:database/sales_prod_staging", "glue:table/sales_prod_staging/*");
        assertThat(resourcesOf(rights, "glue:UpdateTable"))
                .contains("glue:table/sales_marts/*")
                .doesNotContain("glue:table/audit/*");
        assertThat(rights).noneMatch(right -> right.resource().matches("s3:::(landing|shared|audit).*"));
    }

    @Test
    void underLakeFormationStagingTablesGetNoDefaultGrants() {
        String grants = "/DatabaseInput/CreateTableDefaultPermissions";

        assertThat(SALES.only("AWS::Glue::Database").at(grants)).hasToString("[]");
        assertThat(DEFAULT.only("AWS::Glue::Database").at(grants).isMissingNode())
                .isTrue();
    }

    @Test
    void otherCatalogsAndWorkgroupsAreGrantedByName() {
        List<Right> rights = SALES.rights(PipelineFunction.CTAS_TMP);

        assertThat(resourcesOf(rights, "athena:GetDataCatalog"))
                .contains("athena:datacatalog/partner", "athena:datacatalog/crm");
        assertThat(resourcesOf(rights, "glue:GetTable"))
                .filteredOn(resource -> resource.endsWith("table/far/*"))
                .singleElement()
                .asString()
                .contains("444455556666");
        assertThat(resourcesOf(rights, "lambda:InvokeFunction"))
                .singleElement()
                .asString()
                .endsWith("function:crm");
        assertThat(resourcesOf(rights, "s3:PutObject")).contains("s3:::heavy/results/*");
        assertThat(resourcesOf(SALES.rights(PipelineFunction.START_RECOVERY), "athena:StopQueryExecution"))
                .contains("athena:workgroup/heavy");
    }

    private static Stream<PipelineFunction> allowedTo(String action) {
        return Stream.of(PipelineFunction.values())
                .filter(function -> !resourcesOf(SALES.rights(function), action).isEmpty());
    }

    @Test
    void aStagingQueryMayNotAlterALiveTableOrDeleteItsFiles() {
        List<Right> rights = SALES.rights(PipelineFunction.CTAS_TMP);

        assertThat(resourcesOf(rights, "glue:UpdateTable"))
                .containsOnly("glue:catalog", "glue:database/sales_prod_staging", "glue:table/sales_prod_staging/*");
        assertThat(resourcesOf(rights, "s3:DeleteObject")).isEmpty();
    }

    @Test
    void onlyUsersOwnStatementsMayWriteOutsideTheProject() {
        assertThat(resourcesOf(SALES.rights(PipelineFunction.RUN_HOOKS), "s3:PutObject"))
                .contains("s3:::audit/log/*");
        assertThat(resourcesOf(SALES.rights(PipelineFunction.RUN_HOOKS), "glue:UpdateTable"))
                .contains("glue:table/audit/*");
        assertThat(List.of(PipelineFunction.CTAS_TMP, PipelineFunction.DELETE_OVERLAPPING_PARTITIONS))
                .flatMap(SALES::rights)
                .filteredOn(right -> right.resource().matches(".*[:/]audit.*"))
                .isNotEmpty()
                .allMatch(right -> right.action().matches("\\w+:(Get|List|BatchGet).*"));
    }

    @Test
    void aPullRequestMayBuildInAnyDatabaseOfItsPrefix() {
        assertThat(resourcesOf(SALES.rights(PipelineFunction.PLAN_RUN), "glue:CreateDatabase"))
                .contains("glue:database/pr_*");
        assertThat(resourcesOf(SALES.rights(PipelineFunction.BATCH_CREATE_PARTITIONS), "glue:CreateTable"))
                .contains("glue:table/pr_*/*");
        assertThat(resourcesOf(SALES.rights(PipelineFunction.CTAS_TMP), "s3:PutObject"))
                .contains("s3:::previews/tables/*");
    }

    @Test
    void aLoadsBucketMayBeReadThoughItsPrefixNeedsAVar() {
        assertThat(resourcesOf(SALES.rights(PipelineFunction.RENDER_MODEL), "s3:ListBucket"))
                .contains("s3:::drops");
        assertThat(resourcesOf(SALES.rights(PipelineFunction.READ_FILE), "s3:GetObject"))
                .contains("s3:::drops/*");
    }

    @Test
    void theProjectsOwnDatabasesMayBeCreated() {
        assertThat(resourcesOf(SALES.rights(PipelineFunction.PLAN_RUN), "glue:CreateDatabase"))
                .containsOnly(
                        "glue:catalog",
                        "glue:database/sales",
                        "glue:database/sales_marts",
                        "glue:database/sales_eu",
                        "glue:database/sales_dbt_test__audit",
                        "glue:database/pr_*",
                        "glue:database/sales_prod_staging_doctor");
    }

    @Test
    void aProjectThatNamesNoLocationStaysInTheStacksBucket() {
        assertThat(resourcesOf(DEFAULT.rights(PipelineFunction.CTAS_TMP), "s3:PutObject"))
                .contains("s3:::BUCKET/data/*")
                .allMatch(resource -> resource.startsWith("s3:::BUCKET/"));
    }

    @Test
    void anExternalLocationComesWithItsSiblingAndIsNeverAPattern() {
        assertThat(resourcesOf(SALES.rights(PipelineFunction.FINISH), "s3:DeleteObject"))
                .contains("s3:::exports/reports/7/*", "s3:::exports/reports/7__partita/*", "s3:::exports/a${*}b/*");
    }

    @Test
    void aLocationBelowTheDataDirectoryNeedsNoGrantOfItsOwn() {
        assertThat(resourcesOf(SALES.rights(PipelineFunction.FINISH), "s3:DeleteObject"))
                .filteredOn(resource -> resource.startsWith("s3:::lake"))
                .containsExactly("s3:::lake/tables/*");
    }

    @Test
    void manyLocationsStayWithinTheQuotasOfIam() {
        assertThat(resourcesOf(SALES.rights(PipelineFunction.RENDER_MODEL), "s3:PutObject"))
                .hasSizeGreaterThan(2 * Stacks.SCATTERED_MODELS);
        assertThat(SALES.all("AWS::Lambda::Function"))
                .allMatch(function -> SALES.policiesOf(function.path("Role")).count() <= 10);
        assertThat(SALES.all("AWS::IAM::ManagedPolicy")).allSatisfy(policy -> {
            String filledIn = policy.path("PolicyDocument").findValues("Resource").stream()
                    .flatMap(Synthesized::texts)
                    .collect(Collectors.joining("\",\"arn:aws:"));
            assertThat(filledIn).hasSizeLessThan(5000);
        });
    }

    /** A stack of the user's own is indented, unless it says otherwise. */
    @Test
    void atTheLimitOfFoldersTheTemplateLeavesMostOfCloudFormationsMegabyte() throws IOException {
        DefaultIndenter likeCdk = new DefaultIndenter(" ", "\n");
        byte[] indented = Json.MAPPER
                .writer(new DefaultPrettyPrinter().withObjectIndenter(likeCdk).withArrayIndenter(likeCdk))
                .writeValueAsBytes(Json.read(Files.readAllBytes(SALES.file()), JsonNode.class));

        assertThat(Files.size(SALES.file())).isLessThan(460_000);
        assertThat(indented.length).isLessThan(650_000);
    }

    @Test
    void anExistingWorkgroupsResultsAndAnExistingBucketsKeyAreGranted() {
        List<Right> rights = Stacks.EXISTING.rights(PipelineFunction.CTAS_TMP);

        assertThat(resourcesOf(rights, "athena:StartQueryExecution")).containsExactly("athena:workgroup/analytics");
        assertThat(resourcesOf(rights, "s3:PutObject"))
                .contains("s3:::our-results/athena/*", "s3:::our-bucket/data/*")
                .doesNotContain("s3:::our-bucket/results/*");
        assertThat(resourcesOf(Stacks.EXISTING.rights(PipelineFunction.REPORT_RUN), "kms:GenerateDataKey"))
                .containsExactly(Stacks.KEY);
    }

    @Test
    void anOperatorMayDeleteOnlyWhatTheSelfTestMakes() {
        assertThat(Stacks.EXISTING.rightsOfRole(TextNode.valueOf(Stacks.EXISTING.logicalId("Operator"))))
                .filteredOn(right -> right.action().contains("Delete"))
                .map(Right::resource)
                .isNotEmpty()
                .allMatch(resource -> resource.equals("glue:catalog") || resource.contains("/existing_staging_doctor"));
    }

    @ParameterizedTest
    @EnumSource(PipelineMachine.class)
    void aMachineHasNoWildcardButForLogDelivery(PipelineMachine machine) {
        assertThat(DEFAULT.rightsOfRole(DEFAULT.machine(machine).path("RoleArn")))
                .filteredOn(right -> right.resource().equals("*"))
                .allMatch(right -> right.action().startsWith("logs:"));
    }

    @Test
    void tooManyLocationsAreRefused() {
        List<S3Path> locations = IntStream.range(0, 251)
                .mapToObj(n -> new S3Path("exports", "t" + n))
                .toList();

        assertThatThrownBy(() -> new Footprint(
                        Set.of("sales"), locations, Set.of(), List.of(), AccountNeeds.of(List.of()), false))
                .isInstanceOf(PartitaException.class)
                .hasMessageContaining("below s3_data_dir");
    }

    @ParameterizedTest
    @CsvSource({"PROJECT, project model", "MODEL, model"})
    void aMachineMayRunItselfAndItsChildren(PipelineMachine machine, String children) {
        List<Right> rights = DEFAULT.rightsOfRole(DEFAULT.machine(machine).path("RoleArn"));
        List<String> names = Splitter.on(' ').splitToList(children);

        assertThat(resourcesOf(rights, "states:StartExecution"))
                .hasSameElementsAs(Lists.transform(names, name -> "states:stateMachine:Partita-" + name));
        assertThat(resourcesOf(rights, "states:StopExecution"))
                .hasSameElementsAs(Lists.transform(names, name -> "states:execution:Partita-" + name + ":*"));
        assertThat(resourcesOf(rights, "events:PutRule"))
                .containsExactly("events:rule/StepFunctionsGetEventsForStepFunctionsExecutionRule");
    }

    @ParameterizedTest
    @EnumSource(PipelineMachine.class)
    void aMachineMayInvokeJustTheFunctionsThatItNames(PipelineMachine machine) {
        JsonNode deployed = DEFAULT.machine(machine);
        List<String> named = deployed.path("DefinitionSubstitutions")
                .valueStream()
                .filter(value -> value.has("Ref"))
                .filter(value -> !value.path("Ref").asText().equals("AWS::Partition"))
                .map(Synthesized::text)
                .toList();

        assertThat(resourcesOf(DEFAULT.rightsOfRole(deployed.path("RoleArn")), "lambda:InvokeFunction"))
                .isNotEmpty()
                .hasSameElementsAs(named);
    }
}
