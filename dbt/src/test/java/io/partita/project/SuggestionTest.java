package io.partita.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionTest {
    private static final List<String> NAMES = List.of("orders", "order_items", "tag", "unique_key");

    @ParameterizedTest
    @CsvSource({
        "ordres, orders",
        "ORDERS, orders",
        "tga, tag",
        "uniq_key, unique_key",
        "order_item, order_items",
        "orders,",
        "t,",
        "'',",
        "customers,"
    })
    void theClosestNameIsOfferedIfFewEditsLeadToIt(String typed, String offered) {
        assertThat(Suggestion.closest(NAMES, typed).orElse(null)).isEqualTo(offered);
    }
}
