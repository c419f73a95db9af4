package io.partita.infra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.PipelineMachine;
import io.partita.base.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Has asl-validator, which shares no code with the local stack's interpreter, check the definitions. */
@Execution(ExecutionMode.CONCURRENT) // It needs no stack, and so runs while they are synthesized.
class AslValidatorTest {
    /** One process checks them all, as most of its time goes on starting. */
    private static final String SCRIPT = """
            const validate = require('asl-validator');
            const definitions = JSON.parse(require('fs').readFileSync(0, 'utf8'));
            console.log(JSON.stringify(definitions.map(text => {
              const verdict = validate(JSON.parse(text), {checkArn: true, checkPaths: true});
              return verdict.isValid ? 'valid' : verdict.errorsText();
            })));""";

    private static List<String> validate(List<String> definitions) throws IOException {
        Process validator = new ProcessBuilder("node", "-e", SCRIPT)
                .redirectErrorStream(true)
                .start();
        try (OutputStream input = validator.getOutputStream()) {
            input.write(Json.bytes(definitions));
        }
        String output = new String(validator.getInputStream().readAllBytes(), UTF_8);
        assertThat(output).startsWith("[");
        return List.of(Json.read(output, String[].class));
    }

    @Test
    void acceptsTheDefinitionsUntilTheyAreBroken() throws IOException {
        String model = PipelineMachine.MODEL.definition();
        List<String> definitions = new ArrayList<>(List.of(
                model.replace("\"Next\": \"", "\"Next\": \"no-"),
                model.replace("\"Type\": \"Task\"", "\"Type\": \"Job\"")));
        Stream.of(PipelineMachine.values()).map(PipelineMachine::definition).forEach(definitions::add);

        List<String> verdicts = validate(definitions);

        assertThat(verdicts.get(0)).contains("MISSING_TRANSITION_TARGET");
        assertThat(verdicts.get(1)).contains("SCHEMA_VALIDATION_FAILED");
        assertThat(verdicts.subList(2, definitions.size())).containsOnly("valid");
    }
}
