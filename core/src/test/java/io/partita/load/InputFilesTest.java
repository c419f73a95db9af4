package io.partita.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InputFilesTest {
    @Test
    void theLargestLoadsFitOneExecutionsHistory() {
        Random random = new Random(1);
        List<InputFile> files = IntStream.range(0, InputFiles.MAX_FILES)
                .mapToObj(number ->
                        new InputFile("b", "f" + number, random.nextInt(1000) == 0 ? 900L << 20 : 1000, "tag"))
                .toList();

        List<List<InputFile>> shares = InputFiles.shares(files);

        assertThat(shares).hasSizeLessThanOrEqualTo(400);
        assertThat(shares.stream().flatMap(List::stream).toList()).isEqualTo(files);
    }

    @Test
    void anOversizedFileIsRefusedBeforeItIsRead() {
        assertThatThrownBy(() -> InputFiles.requireWithinLimits(
                        "l.yml", List.of(new InputFile("b", "huge.csv", 9L << 30, "tag"))))
                .hasMessageStartingWith("s3://b/huge.csv is larger than 8 GiB");
    }
}
