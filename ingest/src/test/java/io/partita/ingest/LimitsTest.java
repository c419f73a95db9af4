package io.partita.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final Field TEXT = Field.of("a", ValueType.STRING);

    private static List<Object> json(String text) {
        return Tables.read(text.getBytes(UTF_8), Tables.options(null), TEXT);
    }

    @Test
    void anOverlongLineIsRefused() {
        assertThatThrownBy(() -> Tables.texts(("a\n" + "x".repeat(Lines.MAX_RECORD_CHARACTERS * 2)).getBytes(UTF_8)))
                .hasMessageContaining("line 2 is longer than the limit");
    }

    @Test
    void aQuoteOrABracketThatSwallowsTheFileIsRefusedAtItsLine() {
        String rest = "1234567,\n".repeat(Lines.MAX_RECORD_CHARACTERS / 4);

        assertThatThrownBy(() -> Tables.texts(("a\n\"" + rest).getBytes(UTF_8)))
                .hasMessageContaining("the record that starts on line 2 is longer than the limit");
        assertThatThrownBy(() -> json("{}\n{\"a\": [\n" + rest))
                .hasMessageContaining("the record that starts on line 2 is longer than the limit");
    }

    @Test
    void aListMayBeLongerThanAnyRecord() {
        String record = "{\"a\": \"" + "x".repeat(1000) + "\"}";

        assertThat(json("[" + (record + ",").repeat(5000) + record + "]")).hasSize(5001);
    }

    @Test
    void deepJsonIsRefused() {
        assertThat(json("{\"a\": " + "[".repeat(100_000)))
                .singleElement()
                .asString()
                .contains("nests deeper than the limit");
    }

    @Test
    void aDecompressionBombIsRefused() {
        byte[] bomb = Tables.gzip(("x".repeat(1 << 20) + "\n").repeat(65));

        assertThatThrownBy(() -> new Gunzip("a.gz", new ByteArrayInputStream(bomb), Long.MAX_VALUE)
                        .transferTo(OutputStream.nullOutputStream()))
                .hasMessageContaining("a.gz: it expands to over 500 times its size");
    }

    @Test
    void aBombOfTinyRowsIsRefusedEarly() {
        FileBytes bomb = FileBytes.of("a.gz", Tables.gzip("1\n".repeat(4_000_000)));
        AtomicLong rows = new AtomicLong();

        assertThatThrownBy(() -> Tables.read(bomb, Tables.options(Tables.EMBULK), TEXT, _ -> rows.incrementAndGet()))
                .hasMessageContaining("rows for each of its bytes");
        assertThat(rows).hasValue(1_000_000);
    }
}
