package io.partita.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.QueryResult;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueryRowsTest {
    @Test
    void linesWithoutAColumnGetOne() {
        QueryResult result = fitted(List.of(), "Partitions not in metastore:\tt:k=1");

        assertThat(result.names()).hasSameSizeAs(result.types()).hasSize(1);
        assertThat(result.rows()).containsExactly(List.of("Partitions not in metastore:\tt:k=1"));
    }

    @Test
    void aLineOfSeveralColumnsIsCutAtItsTabs() {
        assertThat(fitted(List.of("col_name", "data_type", "comment"), "id   \tint   \ta\tb", "# Partitions")
                        .rows())
                .containsExactly(List.of("id", "int", "a\tb"), Arrays.asList("# Partitions", null, null));
    }

    @Test
    void aValueOfItsOwnColumnStaysAsItIs() {
        assertThat(fitted(List.of("v"), " a\tb ").rows()).containsExactly(List.of(" a\tb "));
    }

    private static QueryResult fitted(List<String> names, String... lines) {
        return QueryRows.fitted(new QueryResult(
                names,
                Collections.nCopies(names.size(), "string"),
                Arrays.stream(lines).map(List::of).toList(),
                0));
    }
}
