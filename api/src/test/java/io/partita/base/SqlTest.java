package io.partita.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
    @Test
    void quotesStayInsideNamesAndTexts() {
        assertThat(Sql.identifier("a\"b")).isEqualTo("\"a\"\"b\"");
        assertThat(Sql.array(List.of("it's", ""))).isEqualTo("ARRAY['it''s', '']");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select ';'",
                "select 'it''s;'",
                "select 1 as \";\"",
                "select 1 -- it's; fine\n+ 1",
                "select /* ; ' */ 1",
                "drop table `;`"
            })
    void aSemicolonInQuotesOrCommentsEndsNothing(String statement) {
        assertThat(Sql.statements(statement + " ;\n-- the end; really")).containsExactly(statement);
    }

    @Test
    void partsWithoutSqlAreDropped() {
        assertThat(Sql.statements(";a;; /* b */ ;c")).containsExactly("a", "c");
    }
}
