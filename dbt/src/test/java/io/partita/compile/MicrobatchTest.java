package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MicrobatchTest extends SampleProject {
    private void writeModels(String size) {
        model("events", "{{ config(event_time='at') }}");
        model("codes", "select 1");
        model(
                "m",
                "{{ config(materialized='incremental', incremental_strategy='microbatch', partitioned_by='day',"
                        + " event_time='day', begin='2024-01-15', batch_size='" + size + "') }}"
                        + "{{ ref('events') }} {{ ref('codes') }} {{ ref('events').render() }} {{ model.batch.id if model.batch }}");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            day,   false,           ,                    , 56, 2024-01-15T00:00:00Z, 2024-03-11T00:00:00Z
            day,   true,            ,                    , 2,  2024-03-09T00:00:00Z, 2024-03-11T00:00:00Z
            month, false,           ,                    , 3,  2024-01-01T00:00:00Z, 2024-04-01T00:00:00Z
            hour,  true,  2024-02-01, 2024-02-01 02:10:00, 3,  2024-02-01T00:00:00Z, 2024-02-01T03:00:00Z
            day,   true,  2024-02-28, 2024-03-01,          2,  2024-02-28T00:00:00Z, 2024-03-01T00:00:00Z
            """)
    void coversWholeBatches(
            String size, boolean incremental, String from, String until, int count, Instant start, Instant end) {
        writeModels(size);
        Project project = load();
        List<Period> batches = project.microbatches(node(project, "m"), run()).between(from, until, incremental);

        assertThat(batches).hasSize(count);
        assertThat(new Period(batches.getFirst().start(), batches.getLast().end()))
                .isEqualTo(new Period(start, end));
    }

    @Test
    void filtersOnlyWhatHasAnEventTime() {
        writeModels("day");
        Period day = new Period(Instant.parse("2024-02-01T00:00:00Z"), Instant.parse("2024-02-02T00:00:00Z"));

        assertThat(compile("m", run(false, Map.of(), day)))
                .isEqualTo(
                        "(select * from db.events where cast(at as timestamp) >= timestamp '2024-02-01 00:00:00+00:00' and"
                                + " cast(at as timestamp) < timestamp '2024-02-02 00:00:00+00:00') db.codes db.events 20240201");
    }

    @ParameterizedTest
    @CsvSource({"2024-02-30, 2024-03-01, --event-time-start must be", "2024-03-02, 2024-03-01, earlier than the end"})
    void refusesABadRange(String from, String until, String message) {
        writeModels("day");
        Project project = load();

        assertThatThrownBy(() -> project.microbatches(node(project, "m"), run()).between(from, until, true))
                .hasMessageContaining(message);
    }
}
