package io.partita.infra;

import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMachine;
import io.partita.api.PipelineMetrics;
import io.partita.base.S3Path;
import java.util.Locale;
import java.util.Map;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.cloudwatch.Metric;

/**
 * The fixed names and ARNs of a deployment. The state machines and the functions each need the other's ARNs, and
 * CloudFormation references in both directions would form a cycle.
 */
record Names(String partition, String region, String account, String stackId, String prefix, String workgroup) {
    /** Asks the stack once, since each question is a call to Node.js. */
    static Names in(Stack stack, String prefix, String workgroup) {
        return new Names(
                stack.getPartition(), stack.getRegion(), stack.getAccount(), stack.getStackId(), prefix, workgroup);
    }

    String stagingDatabase() {
        return prefix.toLowerCase(Locale.ROOT).replace('-', '_') + "_staging";
    }

    /** Where {@code partita doctor} builds its tables. */
    String selfTestDatabase() {
        return stagingDatabase() + "_doctor";
    }

    /** What a function's logs and metrics call it. */
    String service(PipelineFunction function) {
        return prefix + "-" + function.functionName();
    }

    Metric metric(PipelineFunction writer, String name) {
        return Metric.Builder.create()
                .namespace(PipelineMetrics.NAMESPACE)
                .metricName(name)
                .dimensionsMap(Map.of("Service", service(writer)))
                .statistic("Sum")
                .build();
    }

    String machine(PipelineMachine machine) {
        return prefix + "-" + machine.machineName();
    }

    String machineArn(PipelineMachine machine) {
        return arn("states", "stateMachine:" + machine(machine));
    }

    String executionsArn(PipelineMachine machine) {
        return arn("states", "execution:" + machine(machine) + ":*");
    }

    String arn(String service, String resource) {
        return String.join(":", "arn", partition, service, region, account, resource);
    }

    String bucketArn(S3Path path) {
        return "arn:" + partition + ":s3:::" + path.bucket();
    }

    String objectsArn(S3Path folder) {
        return bucketArn(folder) + "/" + literal(folder.folderKey()) + "*";
    }

    /** Whether CloudFormation fills in some of the text later. */
    static boolean isToken(String text) {
        return text.contains("${Token[");
    }

    /** Keeps IAM from reading a character of a user's name as a wildcard or a variable. */
    static String literal(String text) {
        return isToken(text) ? text : text.replaceAll("[*?$]", "\\${$0}");
    }
}
