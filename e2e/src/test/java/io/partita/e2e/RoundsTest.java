package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.PipelineFunction;
import io.partita.aws.AwsPorts;
import io.partita.base.Json;
import io.partita.pipeline.Pipeline;
import io.partita.schedule.PlanRun;
import io.partita.schedule.Round;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a project execution hands out its models. */
class RoundsTest extends ShopTest {
    private final Pipeline pipeline = new Pipeline(AwsPorts.fromEnvironment(TestStack.functionEnvironment()));

    private Round invoke(PipelineFunction function, Object event) {
        return Json.read(pipeline.invoke(function, Json.bytes(event), () -> PipelineFunction.TIMEOUT), Round.class);
    }

    private Round plan() {
        JsonNode input = Json.MAPPER.valueToTree(Map.of("project", shop.deploy()));
        return invoke(PipelineFunction.PLAN_RUN, new PlanRun.Start(input, shop.database, shop.database, Instant.now()));
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 16", "3, 3, 5", "30, 4, 4"})
    void independentModelsRunSideBySideAndShareTheQueryQuota(int models, int modelsAtOnce, int queriesAtOnce) {
        IntStream.range(0, models).forEach(number -> shop.model("m" + number, TABLE, "select 1 as v"));
        shop.model("child", TABLE, "select * from {{ ref('m0') }}");

        Round round = invoke(PipelineFunction.NEXT_MODELS, plan());

        assertThat(round.modelsAtOnce()).isEqualTo(modelsAtOnce);
        assertThat(round.models()).hasSize(models).allMatch(model -> model.queriesAtOnce() == queriesAtOnce);
    }

    @Test
    void aProjectWhoseHistoryIsFillingUpGoesOnInAChildExecution() {
        shop.model(TABLE, "select 1 as v");
        String nearlyFull =
                Json.text(Map.of("continuation", Map.of("invocation", plan().invocation(), "events", 20_000)));
        List<String> states = new CopyOnWriteArrayList<>();

        TestStack.watchingStates(entry -> states.add(entry.state()), () -> TestStack.execute(nearlyFull));

        assertThat(states)
                .containsSubsequence(
                        "Continue in a child execution", "Run models", "Back to the parent", "Back to the parent");
        assertThat(shop.tables()).containsExactly("m");
    }
}
