package io.partita.infra;

import static io.partita.infra.Grant.allow;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMachine;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.logs.RetentionDays;
import software.amazon.awscdk.services.stepfunctions.DefinitionBody;
import software.amazon.awscdk.services.stepfunctions.LogLevel;
import software.amazon.awscdk.services.stepfunctions.LogOptions;
import software.amazon.awscdk.services.stepfunctions.StateMachine;
import software.constructs.Construct;

/** Makes the state machines. Each may invoke just the functions that its definition names. */
record Machines(Names names, Map<PipelineFunction, StackFunctions.Deployed> functions) {
    StateMachine create(Construct scope, PipelineMachine machine) {
        // In GovCloud and China, the ARNs of the integrations begin otherwise.
        String definition = machine.definition().replace("arn:aws:states:::", "arn:${Partition}:states:::");
        Map<String, String> substitutions = new TreeMap<>();
        functions.forEach((function, deployed) ->
                substitutions.put(function.placeholder(), deployed.alias().getFunctionArn()));
        // A project that is uploaded later may need it. Render-model then tells the user to deploy again.
        substitutions.putIfAbsent(
                PipelineFunction.WRITE_BIGQUERY.placeholder(),
                requireNonNull(substitutions.get(PipelineFunction.RENDER_MODEL.placeholder())));
        substitutions.keySet().removeIf(placeholder -> !uses(definition, placeholder));
        List<String> invoked = List.copyOf(substitutions.values());
        substitutions.put("Partition", names.partition());
        Set<PipelineMachine> children = EnumSet.of(machine);
        if (uses(definition, PipelineMachine.MODEL_PLACEHOLDER)) {
            substitutions.put(PipelineMachine.MODEL_PLACEHOLDER, names.machineArn(PipelineMachine.MODEL));
            children.add(PipelineMachine.MODEL);
        }
        StateMachine created = StateMachine.Builder.create(scope, "StateMachine")
                .stateMachineName(names.machine(machine))
                .definitionBody(DefinitionBody.fromString(definition))
                .definitionSubstitutions(substitutions)
                .logs(logs(scope, machine))
                .build();
        Grant.statements(Stream.concat(allow(invoked.stream(), "lambda:InvokeFunction"), runningAsChildren(children)))
                .forEach(created::addToRolePolicy);
        return created;
    }

    private static boolean uses(String definition, String placeholder) {
        return definition.contains("${" + placeholder + "}");
    }

    /** Step Functions hears of a child's end through a rule that it keeps up with the machine's own role. */
    private Stream<Grant> runningAsChildren(Set<PipelineMachine> children) {
        return Streams.concat(
                allow(children.stream().map(names::machineArn), "states:StartExecution"),
                allow(children.stream().map(names::executionsArn), "states:DescribeExecution", "states:StopExecution"),
                allow(
                        names.arn("events", "rule/StepFunctionsGetEventsForStepFunctionsExecutionRule"),
                        "events:PutRule",
                        "events:PutTargets",
                        "events:DescribeRule"));
    }

    /** Log groups under {@code /aws/vendedlogs} do not use up the account's log resource policy. */
    private LogOptions logs(Construct scope, PipelineMachine machine) {
        LogGroup group = LogGroup.Builder.create(scope, "Logs")
                .logGroupName("/aws/vendedlogs/states/" + names.machine(machine))
                .retention(RetentionDays.ONE_MONTH)
                .removalPolicy(RemovalPolicy.DESTROY)
                .build();
        return LogOptions.builder()
                .destination(group)
                .level(LogLevel.ERROR)
                .includeExecutionData(true)
                .build();
    }
}
