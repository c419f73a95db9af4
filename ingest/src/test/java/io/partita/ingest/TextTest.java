package io.partita.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    @Test
    void aNulIsACharacterLikeAnyOther() {
        assertThat(Tables.texts("a\0b\n\"\0😀\n\0\"\n\0\n".getBytes(UTF_8))).containsExactly("a\0b", "\0😀\n\0", "\0");
    }

    @Test
    void aByteThatIsNotTextIsRefusedAtItsLine() {
        byte[] content = Bytes.concat("row\r\n".repeat(70_000).getBytes(UTF_8), new byte[] {(byte) 0xe9, '\n'});

        assertThatThrownBy(() -> Tables.texts(content))
                .hasMessageStartingWith("f: line 70001 is not valid UTF-8")
                .hasMessageContaining("section.charset");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void wideTextNeedsAMarkOrItsName(String charset) {
        assertThat(Tables.texts("\uFEFFsome\ntext".getBytes(Charset.forName(charset))))
                .containsExactly("some", "text");
        assertThatThrownBy(() -> Tables.texts("some\ntext".getBytes(Charset.forName(charset))))
                .hasMessageContaining("section.charset");
    }

    @Test
    void aLineEndingMayLieAcrossBuffers() {
        assertThat(Tables.texts("\"ab\r\nc\"\r\n".repeat(40_000).getBytes(UTF_8)))
                .hasSize(40_000)
                .containsOnly("ab\nc");
    }

    @Test
    void joinedFilesLoseTheirMarks() {
        assertThat(Tables.texts("\uFEFFa\n\uFEFFb\n\u001a".getBytes(UTF_8))).containsExactly("a", "b");
    }

    @Test
    void everyMemberOfAGzipFileIsReadOrTheFileIsRefused() {
        byte[] second = Tables.gzip("b\n");
        assertThat(Tables.texts(Bytes.concat(Tables.gzip("a\n"), second))).containsExactly("a", "b");

        for (int length = 1; length < second.length; length++) {
            byte[] cut = Bytes.concat(Tables.gzip("a\n"), Arrays.copyOf(second, length));
            assertThatThrownBy(() -> Tables.texts(cut)).hasMessageContaining("damaged or cut short");
        }
        second[0] = 0;
        assertThatThrownBy(() -> Tables.texts(Bytes.concat(Tables.gzip("a\n"), second)))
                .hasMessageContaining("damaged or cut short");
    }

    @Test
    void aBrokenConnectionIsNotBlamedOnTheFile() {
        InputStream failing = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("reset");
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return read();
            }
        };
        FileBytes source = new FileBytes(
                "f", () -> new SequenceInputStream(new ByteArrayInputStream(Tables.gzip("a\n"), 0, 12), failing));

        assertThatThrownBy(() -> new TableFile(source, Tables.options(Tables.EMBULK), List.of(), new Notes()))
                .isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aSmallFileIsFetchedOnce() {
        AtomicInteger fetches = new AtomicInteger();
        FileBytes source = new FileBytes("f", () -> {
            fetches.incrementAndGet();
            return new ByteArrayInputStream("1.234\n2.345\n".getBytes(UTF_8));
        });

        Tables.read(source, Tables.options(Tables.EMBULK), Field.of("n", ValueType.DOUBLE), _ -> {});

        assertThat(fetches).hasValue(1);
    }
}
