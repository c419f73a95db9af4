package io.partita.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.athena.model.WorkGroup;
import software.amazon.awssdk.services.athena.model.WorkGroupState;

/** The settings that a workgroup of the local stack cannot have. */
class WorkgroupChecksTest {
    @Test
    void eachWrongSettingIsAFailureWithAdviceAndAScanLimitIsTold() {
        WorkGroup workgroup = WorkGroup.builder()
                .name("old")
                .state(WorkGroupState.DISABLED)
                .configuration(settings -> settings.bytesScannedCutoffPerQuery(10L << 30)
                        .engineVersion(engine -> engine.effectiveEngineVersion("Athena engine version 2")))
                .build();

        List<CheckResult> findings = WorkgroupChecks.of(workgroup, "b");

        assertThat(findings)
                .filteredOn(CheckResult::isFailure)
                .extracting(CheckResult::advice)
                .containsExactly(
                        "Turn it on in Athena.",
                        "Choose Athena engine version 3 in its settings.",
                        "Set its query result location to s3://b/results/");
        assertThat(findings.getLast().message()).contains("10.0 GB");
    }
}
