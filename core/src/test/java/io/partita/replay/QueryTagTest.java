package io.partita.replay;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTagTest {
    private static final String TAG = "-- partita {\"run\": \"r\", \"model\": \"m\"}\n";

    @ParameterizedTest
    @ValueSource(strings = {"", "\n    ", "\r\n", "  -- why\n  ", "/* why */\n\t"})
    void hiveDdlFollowsItsTagAfterOneLineBreak(String opening) {
        assertThat(QueryTag.on(opening + "create external table t (a int)", "m", "r"))
                .isEqualTo(new QueryTag(TAG + "create external table t (a int)", null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"VACUUM t", "optimize t rewrite data", "Alter table t", "drop table t", "msck repair table t"})
    void aStatementThatTakesNoCommentIsMarkedByItsResultFolder(String sql) {
        assertThat(QueryTag.on("\n  -- why\n  " + sql, "m", "r")).isEqualTo(new QueryTag(sql, "partita_r"));
    }

    @Test
    void hiveDdlLosesItsCommentsButNotWhatLooksLikeOneInQuotes() {
        assertThat(QueryText.cleaned("alter table `a--b` -- it's\n  set tblproperties ('k'='it\\'s -- $1 /* */')"))
                .isEqualTo("alter table `a--b`  \n  set tblproperties ('k'='it\\'s -- $1 /* */')");
    }

    @Test
    void aQueryKeepsItsComments() {
        assertThat(QueryText.cleaned("\n -- a\n create table t as -- b\n select '\\'"))
                .isEqualTo("-- a\n create table t as -- b\n select '\\'");
    }

    @Test
    void onlyQueriesAndListingsAreReadOnly() {
        assertThat(new String[] {"/* a */ ( (select 1))", "-- a\nWITH t AS (values 1) select 1", "desc t"})
                .allMatch(QueryText::isReadOnly);
        assertThat(new String[] {"-- select\ninsert into t select 1", "selected", "explain analyze delete from t", ""})
                .noneMatch(QueryText::isReadOnly);
    }
}
