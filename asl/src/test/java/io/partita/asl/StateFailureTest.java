package io.partita.asl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateFailureTest {
    @ParameterizedTest
    @CsvSource({
        "Custom, Custom, true",
        "Custom, Other, false",
        "Custom, States.ALL, true",
        "Custom, States.TaskFailed, true",
        "States.Timeout, States.ALL, true",
        "States.Timeout, States.TaskFailed, false",
        "States.DataLimitExceeded, States.ALL, false",
        "States.DataLimitExceeded, States.DataLimitExceeded, true",
        "States.Runtime, States.ALL, false",
        "States.Runtime, States.Runtime, false"
    })
    void matchesNamesAsAwsDoes(String error, String name, boolean matches) {
        assertThat(new StateFailure(error, null).matches(List.of(name))).isEqualTo(matches);
    }
}
