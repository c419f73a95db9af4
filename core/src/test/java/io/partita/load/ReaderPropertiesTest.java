package io.partita.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.PartitaException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded: a failure names the seed that repeats it. */
class ReaderPropertiesTest {
    private static final String COLUMNS = """
            skip_header_lines: 1, default_timezone: Asia/Tokyo, columns: [{name: id, type: long}, {name: text, type: string},
            {name: price, type: double}, {name: at, type: timestamp, format: '%Y-%m-%d %H:%M:%S'}]""";
    private static final List<String> PIECES =
            List.of("a", " ", ",", ";", "\t", "|", "\"", "\\", "\n", "é", "表", "😀", "'", "#", "\u2028");
    private static final DateTimeFormatter TOKYO =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneId.of("Asia/Tokyo"));

    private record Order(long id, String text, double price, Instant at) {
        static Order any(Random random) {
            String text = IntStream.range(0, random.nextInt(12))
                    .mapToObj(_ -> pick(random, PIECES))
                    .collect(joining());
            return new Order(
                    random.nextLong(),
                    text,
                    random.nextInt(2_000_000) / 100.0 - 10_000,
                    Instant.ofEpochSecond(random.nextInt(0, Integer.MAX_VALUE)));
        }

        String line(String id, String delimiter, String quoteEscape) {
            String quoted = '"' + text.replace("\\", "\\\\").replace("\"", quoteEscape + '"') + '"';
            String number = String.format(delimiter.equals(";") ? Locale.GERMANY : Locale.ROOT, "%.2f", price);
            return String.join(
                    delimiter, id, text.matches("[^\\s,;|\"][^\\n\\t,;|]*") ? text : quoted, number, TOKYO.format(at));
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyWayOfSavingRowsGivesThemBack(int seed) {
        Random random = new Random(seed);
        List<Order> orders = orders(random, seed % 20 == 0 ? 6000 : 30);

        Reading reading = Reading.of(COLUMNS, save(random, orders, Set.of()), 0, null);

        assertThat(reading.column(0))
                .isEqualTo(orders.stream().map(order -> Long.toString(order.id)).toList());
        assertThat(reading.column(1)).isEqualTo(orders.stream().map(Order::text).toList());
        assertThat(reading.column(2))
                .isEqualTo(orders.stream()
                        .map(order -> Double.toString(Math.round(order.price * 100) / 100.0))
                        .toList());
        assertThat(reading.times(3)).isEqualTo(orders.stream().map(Order::at).toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyRowIsEitherKeptOrRejected(int seed) {
        Random random = new Random(seed);
        List<Order> orders = orders(random, 40);
        Set<Order> spoilt = orders.stream().filter(_ -> random.nextInt(5) == 0).collect(Collectors.toSet());

        Reading reading = Reading.of(COLUMNS, save(random, orders, spoilt), orders.size(), null);

        assertThat(reading.findings().read()).isEqualTo(orders.size());
        assertThat(reading.rows()).hasSize(orders.size() - spoilt.size());
        assertThat(reading.rejects().lines()).hasSize(spoilt.size());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDamagedFileIsAccountedForOrRefusedByName(int seed) {
        Random random = new Random(seed);
        byte[] content = save(random, orders(random, 20), Set.of());
        for (int damage = 0; damage < 3; damage++) {
            content[random.nextInt(content.length)] = (byte)
                    (random.nextBoolean()
                            ? random.nextInt()
                            : pick(random, PIECES).charAt(0));
        }
        try {
            Reading reading = Reading.of(seed % 2 == 0 ? COLUMNS : "", content, 100, null);
            assertThat(reading.rows().size() + reading.rejects().lines().count())
                    .isEqualTo(reading.findings().read());
        } catch (PartitaException refused) {
            assertThat(refused).hasMessageStartingWith("a.csv");
        }
    }

    private static List<Order> orders(Random random, int count) {
        return Stream.generate(() -> Order.any(random)).limit(count).toList();
    }

    private static byte[] save(Random random, List<Order> orders, Set<Order> spoilt) {
        String delimiter = pick(random, List.of(",", ";", "\t", "|"));
        String quoteEscape = pick(random, List.of("\"", "\\"));
        List<String> lines = new ArrayList<>(random.nextBoolean() ? List.of("Orders", "") : List.of());
        lines.add(String.join(delimiter, "id", "text", "price", "at"));
        for (Order order : orders) {
            lines.add(order.line(spoilt.contains(order) ? "none" : Long.toString(order.id), delimiter, quoteEscape));
            if (random.nextInt(10) == 0) {
                lines.add(delimiter.repeat(random.nextInt(4)));
            }
        }
        String text = pick(random, List.of("", "\uFEFF")) + String.join("\n", lines) + pick(random, List.of("", "\n"));
        String charset = text.startsWith("\uFEFF") ? pick(random, List.of("UTF-8", "UTF-16LE", "UTF-16BE")) : "UTF-8";
        byte[] bytes =
                text.replace("\n", pick(random, List.of("\n", "\r\n", "\r"))).getBytes(Charset.forName(charset));
        return random.nextBoolean() ? Reading.gzip(bytes) : bytes;
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
