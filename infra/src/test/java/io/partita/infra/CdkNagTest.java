package io.partita.infra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The stacks are synthesized with cdk-nag's AwsSolutions rules, as a user's app might be. */
class CdkNagTest {
    @ParameterizedTest
    @FieldSource("io.partita.infra.Stacks#ALL")
    void thePipelineIsClean(Synthesized stack) {
        assertThat(stack.nagFindings()).noneMatch(finding -> finding.startsWith("/" + stack + "/Pipeline/"));
    }

    @Test
    void nothingIsSuppressedOnARoleOfTheUsersOwn() {
        assertThat(Stacks.EXISTING.nagFindings())
                .isNotEmpty()
                .allMatch(finding -> finding.startsWith("/Existing/Operator/"));
    }

    @Test
    void everySuppressionIsNeeded() {
        List<String> suppressed = Stacks.DEFAULT.messages("info").toList();

        assertThat(NagSuppressions.ALL)
                .allSatisfy(known -> assertThat(suppressed)
                        .as(known.reason())
                        .anyMatch(message -> message.contains(known.reason())));
    }
}
