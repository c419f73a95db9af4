package io.partita.infra;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMachine;
import io.partita.api.StackSettings;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.CfnOutput;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.Stage;
import software.amazon.awscdk.services.iam.IGrantable;
import software.amazon.awscdk.services.iam.IRole;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.s3.IBucket;
import software.amazon.awscdk.services.s3.assets.Asset;
import software.amazon.awscdk.services.sns.ITopic;
import software.amazon.awscdk.services.sqs.IQueue;
import software.amazon.awscdk.services.stepfunctions.IStateMachine;
import software.constructs.Construct;

/** The whole pipeline for one dbt project, as a construct for any CDK stack. */
public final class Partita extends Construct {
    /** An invocation that Step Functions has just sent may begin a little after its execution has ended. */
    private static final Duration TAKEOVER = PipelineFunction.TIMEOUT.plusSeconds(10);

    private final Names names;
    private final IBucket bucket;
    private final IQueue deadLetters;
    private final IStateMachine modelMachine;
    private final IStateMachine projectMachine;
    private final Alarms alarms;
    private final Operator operator;
    private final int maxQueries;
    private final Map<PipelineFunction, IRole> roles = new EnumMap<>(PipelineFunction.class);

    /**
     * Reads the project, and makes all that runs it.
     *
     * @throws PartitaException if the project is broken, or a schedule does not fit it
     */
    public Partita(Construct scope, String id, PartitaProps props) {
        super(scope, id);
        ProjectBundle bundle =
                Project.pack(props.project, props.profilesDir, props.target, Map.of(), props.environment);
        Footprint footprint = check(bundle, props);
        Code code = Code.fromAsset(LambdaPackage.find(props.lambdaPackage).toString());

        names = Names.in(Stack.of(this), props.name, requireNonNullElse(props.workgroup, props.name));
        bucket = StackStorage.create(this, names, props, footprint.needs().managesTags());
        deadLetters = StackStorage.deadLetters(this);
        Asset asset = asset(bundle);
        S3Path root = new S3Path(bucket.getBucketName(), "");
        Permissions permissions = new Permissions(
                names,
                root,
                requireNonNullElse(props.workgroupResults, root.resolve("results")),
                // An execution that began before a deployment goes on reading the bundle that it began with.
                asset.getBucket().arnForObjects("*.zip"),
                footprint,
                props);
        permissions.account().gaps().forEach(gap -> Annotations.of(this).addWarningV2("partita:grants", gap));
        StackSettings settings = new StackSettings(
                root.bucket(),
                names.workgroup(),
                names.stagingDatabase(),
                asset.getS3ObjectUrl(),
                TAKEOVER,
                props.maxQueries);
        Map<PipelineFunction, StackFunctions.Deployed> functions = new StackFunctions(
                        names, code, settings, permissions, footprint.bigQuery() ? Google.of(props) : null)
                .create(this);
        functions.forEach((function, deployed) -> roles.put(function, deployed.role()));
        operator = new Operator(permissions);
        maxQueries = props.maxQueries;

        Machines machines = new Machines(names, functions);
        modelMachine = machines.create(new Construct(this, "Model"), PipelineMachine.MODEL);
        projectMachine = machines.create(new Construct(this, "Project"), PipelineMachine.PROJECT);
        projectMachine.getNode().addDependency(modelMachine);

        alarms = new Alarms(new Construct(this, "Alarms"), names, props);
        startAndWatch(props.schedules, functions);
        NagSuppressions.addTo(this);
    }

    /** The machine to start. The input {@code {}} builds the whole project. */
    public IStateMachine projectStateMachine() {
        return projectMachine;
    }

    /** Holds journals and reports, and under {@code data/} the tables that name no location of their own. */
    public IBucket bucket() {
        return bucket;
    }

    public String workgroupName() {
        return names.workgroup();
    }

    public ITopic alarmTopic() {
        return alarms.topic();
    }

    /** The functions' roles, to name in Lake Formation's grants and in the policies of buckets and keys. */
    public List<IRole> functionRoles() {
        return List.copyOf(roles.values());
    }

    /** Grants what {@code partita --stack} needs. Whoever has that can run any SQL with the pipeline's rights. */
    public void grantOperate(IGrantable grantee) {
        Grant.statements(operator.grants()).forEach(grantee.getGrantPrincipal()::addToPrincipalPolicy);
    }

    /**
     * Gives the stack the outputs by which {@code partita --stack} finds its way in, and managed policies with the
     * rights of {@link #grantOperate}. Only one pipeline of a stack can have them.
     */
    public void addStackOutputs() {
        output("ProjectStateMachineArn", projectMachine.getStateMachineArn(), "Start it with {} to build the project");
        output("ModelStateMachineArn", modelMachine.getStateMachineArn(), "Has an execution for each model of a run");
        output("Bucket", bucket.getBucketName(), "Holds journals, reports and tables");
        output("Workgroup", names.workgroup(), "The Athena workgroup of the pipeline's queries");
        output("StagingDatabase", names.stagingDatabase(), "The Glue database of tables that are not yet published");
        output("MaxQueries", Integer.toString(maxQueries), "How many queries one run may have under way");
        output("AlarmTopicArn", alarmTopic().getTopicArn(), "Subscribe to it to hear of the alarms");
        output("DeadLetterQueueUrl", deadLetters.getQueueUrl(), "Holds the events that could not be acted on");
        output(
                "OperatorPolicyArns",
                String.join(",", operator.createPolicies(this)),
                "Attach these to whoever uses partita --stack");
        roles.forEach((function, role) -> output(
                function.placeholder() + "RoleArn",
                role.getRoleArn(),
                "The role of " + function.functionName() + (function.startsQueries() ? ", which starts queries" : "")));
    }

    private void output(String name, String value, String description) {
        CfnOutput.Builder.create(this, name + "Output")
                .key(name)
                .value(value)
                .description(description)
                .build();
    }

    private void startAndWatch(
            List<PartitaSchedule> schedules, Map<PipelineFunction, StackFunctions.Deployed> functions) {
        Schedules.create(this, schedules, projectMachine, deadLetters);
        new RecoveryRules(
                        requireNonNull(functions.get(PipelineFunction.START_RECOVERY))
                                .alias(),
                        deadLetters)
                .create(this, List.of(modelMachine, projectMachine), schedules);
        alarms.onFailedRun(projectMachine);
        alarms.onOpenJournal();
        alarms.onDeadLetter(deadLetters);
        schedules.forEach(alarms::onMissedRun);
        new Overview(names, projectMachine, functions).create(this, alarms.all());
    }

    private Asset asset(ProjectBundle project) {
        Path folder = Path.of(requireNonNull(Stage.of(this)).getOutdir());
        try {
            Path zip = Files.write(
                    Files.createDirectories(folder).resolve("project." + project.sha256() + ".zip"), project.toZip());
            return Asset.Builder.create(this, "Bundle").path(zip.toString()).build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives all that the project reaches, with no vars and with those of each schedule. */
    private Footprint check(ProjectBundle bundle, PartitaProps props) {
        Project project = Project.load(bundle, Map.of());
        project.checkWhole();
        Stream<Project> scheduled =
                props.schedules.stream().map(schedule -> Schedules.projectOf(schedule, bundle, project));
        Footprint footprint = Footprint.of(
                Stream.concat(Stream.of(project), scheduled).distinct().toList(),
                props.sourceDatabases,
                props.dataFolders);
        Annotations annotations = Annotations.of(this);
        project.warnings().forEach(warning -> annotations.addWarningV2("partita:project", warning));
        project.nodes().stream()
                .filter(node -> node.refusal() != null)
                .forEach(node -> annotations.addWarningV2(
                        "partita:refused", node.name() + " will fail when it runs: " + node.refusal()));
        if (!footprint.sourceDatabases().isEmpty() && props.sourceBuckets.isEmpty()) {
            annotations.addWarningV2(
                    "partita:sources",
                    "The project reads " + String.join(", ", footprint.sourceDatabases())
                            + ", but may not read their files. Name the buckets in sourceBuckets.");
        }
        return footprint;
    }
}
