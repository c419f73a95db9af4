package io.partita.asl;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest {
    private static final String TASK = "'Type': 'Task', 'Resource': 'arn:aws:states:::lambda:invoke', 'End': true, ";
    private static final String CALL = TASK + "'Arguments': {'FunctionName': 'f'}, ";
    private static final String MAP = "'Type': 'Map', 'End': true, ";

    private static void parse(String json) {
        Definition.parse(json.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = "=>",
            quoteCharacter = '`',
            value = {
                "'Type': 'Parallel', 'End': true => the type 'Parallel' is not supported",
                "'Type': 'Pass', 'End': true, 'ResultPath': '$.a' => the field 'ResultPath' is not supported",
                "'Type': 'Pass', 'End': true, 'Output': {'a.$': '$.a'} => is JSONPath",
                "'Type': 'Pass', 'End': true, 'Output': ' {% 1 %}' => must begin with {%",
                "'Type': 'Pass', 'End': true, 'Output': '{% $states.result %}' => $states.result does not exist here",
                "'Type': 'Pass', 'End': true, 'Assign': {'states': 1} => cannot be the name of a variable",
                "'Type': 'Pass', 'End': true, 'End': true => Duplicate field",
                "'Type': 'Pass' => needs either Next or End",
                "'Type': 'Pass', 'Next': 'b' => has no such state",
                "'Type': 'Succeed'}, 'b': {'Type': 'Succeed' => no transition leads to this state",
                "'Type': 'Succeed', 'Assign': {'a': 1} => the field 'Assign' is not supported",
                "'Type': 'Wait', 'End': true, 'Seconds': 0.5 => must be a whole number",
                "'Type': 'Wait', 'End': true, 'Seconds': 100000000 => must be a whole number",
                "'Type': 'Choice', 'Choices': [] => at least one rule",
                "'Type': 'Task', 'Resource': 'arn:aws:states:::sqs:sendMessage', 'End': true => is not supported",
                TASK + "'Arguments': {'FunctionName': 'f', 'Input': 1} => must be an object with FunctionName",
                CALL + "'Retry': [{'ErrorEquals': ['States.ALL', 'X']}] => must stand alone",
                CALL
                        + "'Retry': [{'ErrorEquals': ['States.ALL']}, {'ErrorEquals': ['X']}] => must be in the last entry",
                CALL
                        + "'Retry': [{'ErrorEquals': ['X'], 'IntervalSeconds': 0}] => IntervalSeconds must be a whole number",
                CALL + "'Output': '{% $states.errorOutput %}' => $states.errorOutput does not exist here",
                MAP + "'ItemProcessor': {'StartAt': 'a', 'States': {'a': {'Type': 'Succeed'}}} => the same name",
                MAP + "'ItemProcessor': {'ProcessorConfig': {'Mode': 'DISTRIBUTED'}} => Mode must be INLINE",
                MAP
                        + "'Assign': {'x': 1}, 'ItemProcessor': {'StartAt': 'b', 'States': {'b': {'Type': 'Pass', 'End': true, 'Assign': {'x': 2}}}} => $x belongs to an outer scope"
            })
    void refusesAState(String state, String problem) {
        assertThatThrownBy(
                        () -> parse("{'QueryLanguage': 'JSONata', 'StartAt': 'a', 'States': {'a': {" + state + "}}}"))
                .isInstanceOf(InvalidDefinitionException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void refusesAMachineThatDefaultsToJsonPath() {
        assertThatThrownBy(() -> parse("{'StartAt': 'a', 'States': {'a': {'Type': 'Succeed'}}}"))
                .hasMessageContaining("QueryLanguage must be JSONata");
    }
}
