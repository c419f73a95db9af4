package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataTestsTest extends ShopTest {
    private void testsOnK(String tests) {
        shop.write("models/m.yml", "models: [{name: m, columns: [{name: k, data_tests: [%s]}]}]".formatted(tests));
    }

    private static String[] build(int n) {
        return new String[] {"build", "--vars", "{n: " + n + "}"};
    }

    @ParameterizedTest
    @ValueSource(strings = {APPEND, APPEND + BY_K})
    void anAppendIsTestedTogetherWithTheRowsThatStay(String config) {
        testsOnK("unique");
        shop.model(config, TWO_ROWS).succeeds(build(1));

        assertThat(shop.fails(build(2)).node("unique_m_k").error())
                .contains("1 failing result", "v=1, k=2", "v=2, k=2");
        assertThat(rows()).containsExactly("1 1", "2 1");

        shop.succeeds(build(3));
        assertThat(rows()).containsExactly("1 1", "2 1", "3 3", "4 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "view"})
    void aFailureKeepsTheModelAndItsChildrenFromBeingBuilt(String materialized) {
        testsOnK("not_null, {accepted_values: {values: [1], quote: false}}");
        shop.model("materialized='" + materialized + "'", TWO_ROWS)
                .model("child", TABLE, "select * from {{ ref('m') }}");

        Shop.Ended ended = shop.fails(build(1));

        assertThat(ended.node("not_null_m_k").status()).isEqualTo(NodeReport.Status.SUCCESS);
        assertThat(ended.node("child").status()).isEqualTo(NodeReport.Status.SKIPPED);
        assertThat(shop.tables()).isEmpty();
    }

    @Test
    void aWarningLetsTheRowsThrough() {
        testsOnK("{accepted_values: {name: small, values: [1], quote: false, config: {error_if: '>1'}}}");

        NodeReport test = shop.model(TABLE, TWO_ROWS).succeeds(build(1)).node("small");

        assertThat(test).extracting(NodeReport::status, NodeReport::rows).containsExactly(NodeReport.Status.WARN, 1L);
        assertThat(rows()).hasSize(2);
    }

    @Test
    void aRelationshipGatesTheModelThatDeclaresItOnceTheOtherIsBuilt() {
        testsOnK("{relationships: {name: known, to: \"ref('z')\", field: k}}");
        shop.model(TABLE, TWO_ROWS).model("z", TABLE, "select 1 as k");

        assertThat(shop.fails(build(1)).node("known").rows()).isOne();
        assertThat(shop.tables()).containsExactly("z");

        assertThat(shop.model("z", TABLE, "select nope as k")
                        .fails(build(1))
                        .node("known")
                        .status())
                .isEqualTo(NodeReport.Status.SKIPPED);
        assertThat(shop.tables()).containsExactly("m", "z");
    }
}
