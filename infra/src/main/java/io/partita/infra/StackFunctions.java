package io.partita.infra;

import io.partita.api.PipelineFunction;
import io.partita.api.StackSettings;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.lambda.Alias;
import software.amazon.awscdk.services.lambda.Architecture;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.lambda.Runtime;
import software.amazon.awscdk.services.lambda.SnapStartConf;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.logs.RetentionDays;
import software.constructs.Construct;

/** Makes the Lambdas, each with a role and a log group of its own. */
record StackFunctions(
        Names names,
        Code code,
        StackSettings settings,
        Permissions permissions,
        @Nullable Google google) {
    /** A function is invoked through its alias, since SnapStart works on published versions only. */
    record Deployed(Alias alias, LogGroup logs, Role role) {}

    Map<PipelineFunction, Deployed> create(Construct scope) {
        Map<PipelineFunction, Deployed> all = new EnumMap<>(PipelineFunction.class);
        SharedPolicies shared = new SharedPolicies(new Construct(scope, "ProjectFiles"), permissions.projectFiles());
        for (PipelineFunction function : PipelineFunction.values()) {
            if (!function.isOptional() || google != null) {
                all.put(function, create(new Construct(scope, function.placeholder()), function, shared));
            }
        }
        return all;
    }

    private Deployed create(Construct scope, PipelineFunction function, SharedPolicies shared) {
        LogGroup logs = LogGroup.Builder.create(scope, "Logs")
                .retention(RetentionDays.ONE_MONTH)
                .removalPolicy(RemovalPolicy.DESTROY)
                .build();
        Role role = Role.Builder.create(scope, "Role")
                .assumedBy(new ServicePrincipal("lambda.amazonaws.com"))
                .build();
        logs.grantWrite(role);
        shared.allowing(permissions.actionsOnProjectFiles(function)).forEach(role::addManagedPolicy);
        permissions.statementsFor(function).forEach(role::addToPolicy);
        Function created = Function.Builder.create(scope, "Function")
                .description("Partita's " + function.functionName())
                .runtime(Runtime.JAVA_25)
                .architecture(Architecture.ARM_64)
                .snapStart(SnapStartConf.ON_PUBLISHED_VERSIONS)
                .code(function.isOptional() && google != null ? google.code() : code)
                .handler(function.handlerClass())
                .memorySize(function.memoryMegabytes())
                .timeout(Duration.seconds(function.timeout().toSeconds()))
                .environment(environment(function))
                .role(role)
                .logGroup(logs)
                .build();
        Annotations.of(created)
                .acknowledgeWarning("@aws-cdk/aws-lambda:snapStartRequirePublish", "The alias publishes one");
        return new Deployed(created.addAlias("live"), logs, role);
    }

    private Map<String, String> environment(PipelineFunction function) {
        Map<String, String> environment = new TreeMap<>(settings.toEnvironment());
        environment.put("POWERTOOLS_SERVICE_NAME", names.service(function));
        if (function.isOptional() && google != null) {
            environment.putAll(google.settings().toEnvironment());
        }
        return environment;
    }
}
