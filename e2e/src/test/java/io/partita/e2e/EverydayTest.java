package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Trials, retries, operations and freshness, from the command line and from the console. */
class EverydayTest extends ShopTest {
    private static final String MICROBATCH =
            "materialized='incremental', incremental_strategy='microbatch', event_time='d', batch_size='day', partitioned_by=['d'], begin=";

    private static List<String> names(RunReport report) {
        return report.models().stream().map(NodeReport::name).toList();
    }

    @Test
    void theNextRunGoesOnAsIfThereHadBeenNoTrial() {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        shop.source(
                        "events",
                        "select 1 id, date '%s' d union all select 2, date '%s'".formatted(today.minusDays(2), today))
                .project("sources: {+event_time: d}")
                .model(
                        APPEND,
                        "select id from {{ source('raw', 'events') }} {% if is_incremental() %} where id > (select max(id) from {{ this }}) {% endif %}")
                .model(
                        "days",
                        MICROBATCH + "'" + today.minusDays(2) + "'",
                        "select id, d from {{ source('raw', 'events') }}");
        String both = "select array_join(array_agg(id order by id), ',') from %s";

        shop.succeeds("run", "--sample", "{start: %s, end: %s}".formatted(today, today.plusDays(1)));
        assertThat(shop.sql("select id from m union all select id from days")).containsExactly("2", "2");

        shop.succeeds("run");
        assertThat(shop.sql(both.formatted("m"))).containsExactly("1,2");
        assertThat(shop.sql(both.formatted("days"))).containsExactly("1,2");

        shop.succeeds(
                "run",
                "--empty",
                "--select",
                "days",
                "--event-time-start",
                today.toString(),
                "--event-time-end",
                today.plusDays(1).toString());
        assertThat(shop.sql(both.formatted("days"))).containsExactly("1,2");
    }

    @Test
    void aRetryRepeatsNothingThatSucceeded() {
        String days =
                "select 1 / {{ %s if execute and model.batch.id == '20240102' else 1 }} v, date '{{ model.batch.event_time_start.date() if execute }}' d";
        shop.model(APPEND, "select {{ var('n') }} id")
                .model("child", TABLE, "select nope from {{ ref('m') }}")
                .model("days", MICROBATCH + "'2024-01-01'", days.formatted(0));
        assertThat(shop.fails(Shop.runArguments(
                                7,
                                "--full-refresh",
                                "--event-time-start",
                                "2024-01-01",
                                "--event-time-end",
                                "2024-01-03"))
                        .err())
                .contains("partita retry");

        shop.model("days", MICROBATCH + "'2024-01-01'", days.formatted(1));
        assertThat(names(shop.fails("retry").report())).containsExactlyInAnyOrder("child", "days 2024-01-02T00:00:00Z");
        assertThat(shop.sql("select d from days order by d")).containsExactly("2024-01-01", "2024-01-02");

        shop.model("child", TABLE, "select id + {{ var('n') }} v from {{ ref('m') }}");
        RunReport fromConsole = Json.read(
                TestStack.execute(Json.text(RunRequest.of(Command.RETRY).with(RunOption.PROJECT, shop.deploy())))
                        .output(),
                RunReport.class);
        assertThat(names(fromConsole)).containsExactly("child");
        assertThat(shop.sql("select v from child")).containsExactly("14");
    }

    @Test
    void freshnessJudgesEachSourceAndWritesSourcesJson() throws IOException {
        shop.source("loads", "select cast(now() - interval '2' hour as timestamp(3)) at")
                .write("models/sources.yml", """
                sources:
                  - name: raw
                    schema: %s
                    config: {loaded_at_field: at, freshness: {error_after: {count: 1, period: day}}}
                    tables:
                      - name: loads
                      - {name: late, identifier: loads, freshness: {warn_after: {count: 1, period: hour}}}
                      - {name: stale, loaded_at_query: "select timestamp '2020-01-01 00:00:00'"}
                      - {name: unknown, loaded_at_field: null}
                """.formatted(shop.database));

        assertThat(shop.fails("source", "freshness").node("raw.stale").error()).contains("2020-01-01", "1 day");

        JsonNode results = Json.read(Files.readAllBytes(shop.folder.resolve("target/sources.json")), JsonNode.class)
                .get("results");
        assertThat(results.findValuesAsText("status")).containsExactly("pass", "warn", "error", "runtime error");
        assertThat(results.at("/0/max_loaded_at_time_ago_in_s").asDouble()).isBetween(7200.0, 10800.0);
        assertThat(results.at("/1/criteria/warn_after/period").asText()).isEqualTo("hour");
    }

    @Test
    void anOperationChangesTheCatalogAndItsLinesComeOutWhole() {
        shop.source("old", "select 4711 id").write("macros/tidy.sql", """
                {% macro tidy(name) %}
                  {% for n in range(50) %}{{ print('x' * 2000) }}{% endfor %}
                  {% set relation = adapter.get_relation(target.database, target.schema, name) %}
                  {{ log('dropped ' ~ run_query('select id from ' ~ relation).rows[0][0], info=true) }}
                  {% do adapter.drop_relation(relation) %}
                {% endmacro %}""");

        List<String> log = shop.succeeds("run-operation", "tidy", "--args", "{name: old}")
                .node("tidy")
                .log();

        assertThat(log).hasSize(51).startsWith("x".repeat(2000)).endsWith("dropped 4711");
        assertThat(shop.tables()).isEmpty();
    }
}
