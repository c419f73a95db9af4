package io.partita.local.athena;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.athena.model.ColumnInfo;
import software.amazon.awssdk.services.athena.model.ResultSet;

/** Where Athena does what nobody would expect of it. */
class OdditiesTest extends IcebergFixture {
    @Test
    void hiveDdlJoinsTheCommentAboveItUnlessOneLineBreakAloneDividesThem() {
        String create = "CREATE EXTERNAL TABLE t (a int COMMENT '--  ') LOCATION '%s/t/'".formatted(folder);

        for (String gap : new String[] {"\n ", " \n", "\n\n", "\r\n"}) {
            assertThat(refusal("-- tag" + gap + create)).hasMessageContaining("mismatched input '<EOF>'");
        }
        run("-- tag\n" + create);
        assertThat(refusal("ALTER TABLE t -- why\n  ADD COLUMNS (b int)")).hasMessageContaining("<EOF>");
    }

    @Test
    void maintenanceTakesNoCommentNoDoubleQuotesAndNoDatabaseInBackticks() {
        for (String statement : new String[] {"VACUUM %s", "OPTIMIZE %s REWRITE DATA USING BIN_PACK"}) {
            assertThat(refusal("-- tag\n" + statement.formatted("t"))).hasMessageContaining("cannot follow a comment");
            assertThat(refusal(statement.formatted("\"t\""))).hasMessageContaining("mismatched input");
            assertThat(refusal(statement.formatted("`db`.t"))).hasMessageContaining("without backticks");
            assertThat(failure(statement.formatted("awsdatacatalog.db.`_t`"))).contains("db._t");
        }
    }

    @Test
    void theLinesOfRepairAndDescribeDoNotMatchTheirColumns() {
        put("t/k=1/f", "1");
        run("CREATE EXTERNAL TABLE t (a int) PARTITIONED BY (k int) LOCATION '%s/t/'".formatted(folder));

        assertLinesUnder(result("MSCK REPAIR TABLE t"));
        assertLinesUnder(result("DESCRIBE t"), "col_name", "data_type", "comment");
        assertLinesUnder(result("SHOW TBLPROPERTIES t"), "prpt_name", "prpt_value");
    }

    @Test
    void aMergeThatEmptiesAFileRemovesItInASecondSnapshot() {
        run(iceberg("partitioning = ARRAY['k']", "SELECT * FROM (VALUES (1, 1), (2, 2), (3, 2)) v(id, k)"));

        run("MERGE INTO t USING (VALUES 1, 2) s(id) ON t.id = s.id WHEN MATCHED THEN UPDATE SET id = -s.id");

        assertThat(operations()).containsExactly("append", "overwrite", "delete");
        assertThat(total("data-files")).isEqualTo(3);
        assertThat(rows("SELECT id FROM t ORDER BY id")).containsExactly("-2", "-1", "3");
    }

    private ResultSet result(String sql) {
        String id = run(sql).queryExecutionId();
        return ATHENA.getQueryResults(request -> request.queryExecutionId(id)).resultSet();
    }

    private static void assertLinesUnder(ResultSet result, String... columns) {
        assertThat(result.resultSetMetadata().columnInfo())
                .map(ColumnInfo::name)
                .containsExactly(columns);
        assertThat(result.rows()).isNotEmpty().allMatch(row -> row.data().size() == 1);
    }
}
