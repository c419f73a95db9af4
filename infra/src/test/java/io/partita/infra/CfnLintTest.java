package io.partita.infra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the templates against CloudFormation's own schemas. */
class CfnLintTest {
    /** A Python that has cfn-lint. Conda-forge's package has no working command, so it is called as a module. */
    private static final String PYTHON = System.getenv("CFN_LINT_PYTHON");

    @Test
    void itFindsNothingButTheMistakesThatWerePlanted(@TempDir Path folder) throws IOException, InterruptedException {
        JsonNode mistaken = Json.read(
                """
                {"Resources": {"Queue": {"Type": "AWS::SQS::Queue", "Properties": {"Colour": "red"}},
                 "Longest": %s, "Shorter": %s, "Shortest": %s}}""".formatted(policyOn("arn:aws:s3:::longest"), policyOn("arn:aws:s3:::b"), policyOn("no-arn")),
                JsonNode.class);
        Path planted = Files.write(folder.resolve("planted.json"), Json.bytes(withoutRepeats(mistaken)));
        List<String> command = new ArrayList<>(
                PYTHON == null
                        ? List.of("cfn-lint")
                        : List.of(PYTHON, "-c", "from cfnlint.runner import main; main()"));
        command.addAll(List.of("--format", "json", "--regions", "us-east-1", "--template", planted.toString()));
        for (Synthesized stack : Stacks.ALL) {
            JsonNode template = withoutRepeats(Json.read(Files.readAllBytes(stack.file()), JsonNode.class));
            command.add(Files.write(folder.resolve(stack + ".json"), Json.bytes(template))
                    .toString());
        }
        Path errors = folder.resolve("errors.txt");

        Process lint = start(new ProcessBuilder(command).redirectError(errors.toFile()));
        String output = new String(lint.getInputStream().readAllBytes(), UTF_8);
        lint.waitFor();

        assertThat(output).as(Files.readString(errors)).startsWith("[");
        assertThat(Json.read(output, JsonNode.class))
                .filteredOn(finding -> !isExplained(finding))
                .map(finding -> finding.at("/Location/Path") + " "
                        + finding.path("Message").asText())
                .satisfiesExactlyInAnyOrder(
                        finding -> assertThat(finding).contains("Colour"),
                        finding -> assertThat(finding).contains("no-arn"));
    }

    private static String policyOn(String resource) {
        return """
                {"Type": "AWS::IAM::ManagedPolicy", "Properties": {"PolicyDocument": {"Version": "2012-10-17",
                 "Statement": [{"Effect": "Allow", "Action": "s3:ListBucket", "Resource": ["*", "%s"]}]}}}""".formatted(resource);
    }

    /**
     * Most of cfn-lint's time goes on policies, whose ARNs it checks one by one, however often they recur. So repeated
     * ARNs and statements are left out. The longest policy of each type stays whole, for the limit on its size.
     */
    private static JsonNode withoutRepeats(JsonNode template) {
        Set<JsonNode> seen = new HashSet<>();
        for (String type : List.of("AWS::IAM::Policy", "AWS::IAM::ManagedPolicy")) {
            List<ArrayNode> policies = template.path("Resources")
                    .valueStream()
                    .filter(resource -> resource.path("Type").asText().equals(type))
                    .map(resource -> (ArrayNode) resource.at("/Properties/PolicyDocument/Statement"))
                    .sorted(Comparator.comparingInt(policy -> -policy.toString().length()))
                    .toList();
            policies.stream().skip(1).forEach(statements -> removeRepeats(statements, seen));
        }
        return template;
    }

    /** Leaves a policy at least one statement, and a statement at least one resource. */
    private static void removeRepeats(ArrayNode statements, Set<JsonNode> seen) {
        for (int index = statements.size() - 1; index >= 0; index--) {
            ObjectNode statement = (ObjectNode) statements.get(index);
            JsonNode given = statement.remove("Resource");
            List<JsonNode> all = given.isArray() ? given.valueStream().toList() : List.of(given);
            List<JsonNode> fresh = all.stream().filter(seen::add).toList();
            if (!seen.add(statement.deepCopy()) && fresh.isEmpty() && statements.size() > 1) {
                statements.remove(index);
            }
            statement.putArray("Resource").addAll(fresh.isEmpty() ? all.subList(0, 1) : fresh);
        }
    }

    private static boolean isExplained(JsonNode finding) {
        return switch (finding.at("/Rule/Id").asText()) {
            // CDK has a function depend on its role as well as refer to it. That is redundant, and harmless.
            case "W3005" -> true;
            // Step Functions takes a JSONata expression for MaxConcurrency, where cfn-lint's schema knows only numbers.
            // And it matches an integration's ARN before CloudFormation has put in the partition.
            case "E3601" ->
                finding.path("Message")
                        .asText()
                        .matches(
                                "'\\{% \\S+AtOnce %}' is not of type .*|'arn:\\$\\{Partition}:states:::\\S+' does not match .*");
            default -> false;
        };
    }

    private static Process start(ProcessBuilder lint) throws IOException {
        try {
            return lint.start();
        } catch (IOException missing) {
            if (PYTHON != null || System.getenv("CI") != null) {
                throw missing;
            }
            return abort("cfn-lint was not found. Put it on the PATH, or set CFN_LINT_PYTHON to a Python that has it.");
        }
    }
}
