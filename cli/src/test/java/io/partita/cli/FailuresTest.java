package io.partita.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.cli.output.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INVALID_INPUT      | 2 | ''
            LIMIT_EXCEEDED     | 2 | ''
            QUERY_FAILED       | 1 | ''
            STACK_UNUSABLE     | 1 | ''
            LOCKED             | 1 | The cause lies outside your project (LOCKED). Running again may succeed.
            ROW_COUNT_MISMATCH | 1 | This is a fault in Partita, not in your project (ROW_COUNT_MISMATCH). Please report it.
            """)
    void theCodeDecidesTheStatusAndWhoIsToldToAct(ErrorCode code, int status, String advice) {
        StringWriter err = new StringWriter();
        Failures failures =
                new Failures(new Terminal(new PrintWriter(new StringWriter()), new PrintWriter(err), false));

        assertThat(failures.report(new PartitaException(code, "why").at("where")))
                .isEqualTo(status);
        assertThat(err.toString().strip()).isEqualTo(("Error: where: why\n" + advice).strip());
    }
}
