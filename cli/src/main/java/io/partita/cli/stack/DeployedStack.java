package io.partita.cli.stack;

import static java.util.Objects.requireNonNullElse;

import io.partita.aws.Aws;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;
import software.amazon.awssdk.services.cloudformation.model.Output;

/** Finds a deployment on AWS by the outputs of its CloudFormation stack. */
public final class DeployedStack {
    private DeployedStack() {}

    public static Stack connect(String name, Map<String, String> environment) {
        if (name.isBlank()) {
            throw new PartitaException("--stack needs the name of a CloudFormation stack.");
        }
        Map<String, String> settings = new HashMap<>(environment);
        settings.values().removeIf(String::isEmpty);
        // The AWS CLI's name for the region, which the Java SDK does not read.
        Optional.ofNullable(settings.get("AWS_DEFAULT_REGION"))
                .ifPresent(region -> settings.putIfAbsent("AWS_REGION", region));
        return new Stack(settings, describe(name, settings), null, null);
    }

    /** As in the AWS CLI, a service's own endpoint goes before the common one. */
    static Aws awsFor(String service, Map<String, String> settings) {
        Map<String, String> own = new HashMap<>(settings);
        Optional.ofNullable(settings.get("AWS_ENDPOINT_URL_" + service))
                .ifPresent(url -> own.put("AWS_ENDPOINT_URL", url));
        return Aws.fromEnvironment(own);
    }

    private static Deployment describe(String name, Map<String, String> settings) {
        try (CloudFormationClient cloudFormation =
                awsFor("CLOUDFORMATION", settings).build(CloudFormationClient.builder())) {
            software.amazon.awssdk.services.cloudformation.model.Stack found = cloudFormation
                    .describeStacks(request -> request.stackName(name))
                    .stacks()
                    .getFirst();
            return new Deployment(
                    name,
                    requireNonNullElse(found.stackStatusAsString(), "UNKNOWN"),
                    found.outputs().stream().collect(Collectors.toMap(Output::outputKey, Output::outputValue)));
        } catch (AbortedException e) {
            throw e;
        } catch (CloudFormationException e) {
            String reason = requireNonNullElse(e.awsErrorDetails().errorMessage(), "HTTP " + e.statusCode());
            throw unreadable(name, reason, settings, e);
        } catch (SdkClientException e) {
            // After its first sentence, a message about credentials lists every provider that was tried.
            String reason = String.valueOf(e.getMessage()).replaceFirst("(?s) from any of the providers.*", "");
            throw unreadable(name, reason, settings, e);
        }
    }

    private static PartitaException unreadable(
            String name, String reason, Map<String, String> settings, SdkException cause) {
        String advice = SignInErrors.adviceFor(cause).orElseGet(() -> {
            if (cause instanceof CloudFormationException refusal && refusal.statusCode() == 403) {
                return "Allow yourself cloudformation:DescribeStacks.";
            }
            return settings.containsKey("AWS_ENDPOINT_URL")
                    ? "AWS_ENDPOINT_URL is set. If `partita env` set it, use a fresh shell for --stack."
                    : "Check the name, AWS_REGION and that your AWS credentials are for the stack's account.";
        });
        return new PartitaException(
                ErrorCode.STACK_UNUSABLE,
                "The stack '%s' could not be read: %s\n%s".formatted(name, reason, advice),
                cause);
    }
}
