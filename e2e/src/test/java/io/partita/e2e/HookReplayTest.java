package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.local.gateway.Fault;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class HookReplayTest extends ShopTest {
    private static final String MACROS = """
            {% macro exists(name) %}{{ return(adapter.get_relation(target.database, target.schema, name) is not none) }}{% endmacro %}
            {% macro create(name) %}
              create external table {{ name }} (n int) -- Athena would fold the next line into this comment
                location '@root/{{ name }}/'
            {% endmacro %}
            {% macro start_log(name) %}
              {% if execute and not exists(name) %}
                {% do run_query(create(name)) %}
                {% do run_query('insert into ' ~ name ~ ' values ' ~ (1 if exists(name) else 0)) %}
              {% endif %}
            {% endmacro %}
            {% macro renew_old_ones() %}
              {% for old in adapter.list_relations(target.database, target.schema) if old.name.startswith('old') %}
                {% do run_query('drop table ' ~ old.render_hive()) %}
                {% do run_query(create(old.name)) %}
              {% endfor %}
            {% endmacro %}
            """;

    @Test
    void templatesThatChangeWhatTheyAskOfTheCatalogRunWholeThroughLostReplies() {
        shop.sql("create external table old (former int) location '%s/old/'".formatted(shop.root));
        shop.write("macros/logs.sql", MACROS.replace("@root", shop.root.toString()))
                .project("on-run-start: '{{ renew_old_ones() }}'")
                .model(
                        TABLE + ", pre_hook=[\"{{ create('first') }}\", \"{{ start_log('pre' if exists('first')) }}\"]",
                        """
                        {% set described = run_query('describe old') %}
                        select '{{ described[0].col_name ~ ' ' ~ described[0].data_type if execute }}' as v""");

        // Both of the SDK's tries lose their reply, so the function is called again.
        TestStack.withFaults(
                shop::run,
                Fault.of("StartQueryExecution", Fault.Mode.LOST_REPLY)
                        .matching("drop table|create external table pre")
                        .times(2),
                Fault.of("PutObject", Fault.Mode.LOST_REPLY)
                        .matching("/catalog/")
                        .times(2));

        assertThat(shop.sql("select v, n from m, pre")).containsExactly("n int 1");
    }

    @Test
    void aFailedHookIsNamedAndItsUntaggedQueryIsCountedThoughItsIdWasLost() {
        shop.model(
                        "view",
                        "materialized='view', post_hook=['select 1', 'select nope from {{ this }}']",
                        "select 1 as v")
                .model(TABLE + ", pre_hook='drop table if exists lost'", "select 1 as v");
        Instant start = Instant.now();

        Shop.Ended ended = TestStack.withFaults(
                () -> shop.fails("run"),
                Fault.of("StartQueryExecution", Fault.Mode.LOST_REPLY)
                        .matching("exists lost")
                        .times(1000));

        assertThat(ended.node("view").error())
                .startsWith("models/view.sql: post-hook 2 of 2 (select nope from {{ this }}) failed: COLUMN_NOT_FOUND");
        assertThat(ended.node("view").compiledSql()).isNotNull();
        assertThat(TestStack.ATHENA.since(start)).anyMatch(query -> query.sql().equals("drop table if exists lost"));
        assertThat(ended.node("m").usage().queries()).isOne();
    }
}
