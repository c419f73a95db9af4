package io.partita.asl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonataExpressionTest {
    private static final JsonNode DATA = Json.read("""
            {"count": 3, "bytes": 12345678901, "nothing": null, "one": [7], "none": [], "nested": {"gap": null}}
            """, JsonNode.class);

    private static String evaluate(String source) {
        return new JsonataExpression(source, "Output", Set.of("input"))
                .evaluate(Map.of("data", DATA))
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            $data.count * 2 / 3 => 2
            $data.bytes + 1 => 12345678902
            $power(2, 4) => 16
            $min([$data.count * 1.5, 10]) => 4.5
            'n' & ($data.count + 1) => "n4"
            $data.nothing => null
            $data.nothing = null => true
            $exists($data.nothing) => true
            $exists($data.missing) => false
            $data.one => [7]
            $data.none => []
            $count($data.none) => 0
            {'a': $data.missing, 'b': $data.nothing} => {"b":null}
            $merge([$data.nested, {'a': 1}]) => {"gap":null,"a":1}
            $string($data.nested) => "{\\"gap\\":null}"
            [0..$data.count - 1] => [0,1,2]
            ($twice := function($n) { $n * 2 }; $twice(4)) => 8
            'the text $$ ?? $nope()' => "the text $$ ?? $nope()"
            $partition([1, 2, 3], 2) => [[1,2],[3]]
            $partition([1, 2], 2) => [[1,2]]
            $range(0, 10, 5) => [0,5,10]
            [$range(0, 0, 1)] => [0]
            $hash('a', 'MD5') => "0cc175b9c0f1b6a831c399e269772661"
            $length($uuid()) => 36
            $parse('{"a": [1, null]}').a => [1,null]
            """)
    void evaluates(String source, String expected) {
        assertThat(evaluate(source)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$data.missing",
                "$unassigned",
                "$data.one[$ > 9]",
                "'a' + 1",
                "1 / 0",
                "$parse('{')",
                "$parse('')",
                "$hash('a', 'CRC')",
                "$sum"
            })
    void failsTheStateWhenThereIsNoJsonResult(String source) {
        assertThatThrownBy(() -> evaluate(source))
                .isInstanceOfSatisfying(
                        StateFailure.class,
                        failure -> assertThat(failure.error()).isEqualTo("States.QueryEvaluationError"))
                .hasMessageContaining(source);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$eval('1')",
                "$clone($data)",
                "$nope(1)",
                "$$.Execution",
                "$data.a ?? 1",
                "$data.a ?: 1",
                "$states.result",
                "1 +"
            })
    void refusesWhatStepFunctionsLacks(String source) {
        assertThatThrownBy(() -> evaluate(source)).isInstanceOf(InvalidDefinitionException.class);
    }

    @Test
    void givesEachThreadItsOwnResult() {
        JsonataExpression shared =
                new JsonataExpression("$sum($map([1..50], function($i) { $n }))", "Output", Set.of());

        assertThat(IntStream.range(0, 500)
                        .parallel()
                        .map(n -> shared.evaluate(Map.of("n", Json.MAPPER.valueToTree(n)))
                                .intValue()))
                .containsExactlyElementsOf(
                        IntStream.range(0, 500).mapToObj(n -> n * 50).toList());
    }
}
