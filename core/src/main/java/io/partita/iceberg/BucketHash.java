package io.partita.iceberg;

import java.util.UUID;
import org.apache.iceberg.types.Type;

/**
 * Iceberg's bucket transform as SQL. Athena has neither that function nor the 32-bit MurmurHash3 behind it, so the hash is
 * computed in bigints, of which the low 32 bits count.
 */
final class BucketHash {
    private static final long MASK = 0xffffffffL;

    private BucketHash() {}

    /** The bucket of a value, which for a timestamp must be in UTC and have no zone. NULL has none. */
    static String bucket(String value, Type type, int count) {
        String hash = switch (type.typeId()) {
            case INTEGER, LONG -> ofLong("CAST(%s AS bigint)".formatted(value));
            case DATE -> ofLong("date_diff('day', DATE '1970-01-01', %s)".formatted(value));
            case TIME -> ofLong(micros(value, "TIME '00:00:00'"));
            case TIMESTAMP -> ofLong(micros(value, "TIMESTAMP '1970-01-01 00:00:00'"));
            case STRING -> ofHex("to_hex(to_utf8(%s))".formatted(value));
            case UUID -> ofHex("replace(CAST(%s AS varchar), '-')".formatted(value));
            case DECIMAL -> ofHex(unscaled(value));
            default -> ofHex("to_hex(%s)".formatted(value));
        };
        return "bitwise_and(%s, %s) %% %s".formatted(hash, Integer.MAX_VALUE, count);
    }

    private static String ofLong(String value) {
        String words = let("n", value, "ARRAY[%s, %s]".formatted(low("n"), low("bitwise_right_shift(n, 32)")));
        return finish("bitwise_xor(%s, 8)".formatted(blocks(words)));
    }

    /** Bytes come as hexadecimal text, which can be cut into words without a limit on their number. */
    private static String ofHex(String hex) {
        String words = "transform(regexp_extract_all(bytes, '.{8}'), word -> %s)".formatted(littleEndian("word"));
        String tail = let("rest", "substr(bytes, length(bytes) / 8 * 8 + 1)", scrambled(littleEndian("rest")));
        return finish(let(
                "bytes", hex, "bitwise_xor(bitwise_xor(%s, %s), length(bytes) / 2)".formatted(blocks(words), tail)));
    }

    private static String blocks(String words) {
        String mixed = rotated("bitwise_xor(state, %s)".formatted(scrambled("block")), 13);
        return "reduce(%s, BIGINT '0', (state, block) -> %s, state -> state)"
                .formatted(words, low("%s * 5 + %s".formatted(mixed, 0xe6546b64L)));
    }

    private static String scrambled(String word) {
        return times(rotated(times(word, 0xcc9e2d51), 15), 0x1b873593);
    }

    private static String finish(String state) {
        return folded(times(folded(times(folded(state, 16), 0x85ebca6b), 13), 0xc2b2ae35), 16);
    }

    /** The factor is signed, so that the product stays within a bigint; its low bits are the same. */
    private static String times(String value, int factor) {
        return low("%s * %s".formatted(value, factor));
    }

    private static String rotated(String value, int bits) {
        return let("x", value, "%s + x / %s".formatted(low("x * " + (1L << bits)), 1L << (32 - bits)));
    }

    private static String folded(String value, int bits) {
        return let("x", value, "bitwise_xor(x, x / %s)".formatted(1L << bits));
    }

    private static String low(String value) {
        return "bitwise_and(%s, %s)".formatted(value, MASK);
    }

    private static String littleEndian(String hex) {
        return "from_base('0' || to_hex(reverse(from_hex(%s))), 16)".formatted(hex);
    }

    /** Athena's date_diff stops at milliseconds, so the fraction is read from the value's text. */
    private static String micros(String value, String origin) {
        String fraction = "CAST(rpad(split_part(CAST(t AS varchar) || '.', '.', 2), 6, '0') AS bigint)";
        return let(
                "t",
                value,
                "date_diff('second', %s, date_trunc('second', t)) * 1000000 + %s".formatted(origin, fraction));
    }

    /** A decimal's digits as the shortest two's complement number, in hexadecimal. It is built up in three parts of 48 bits. */
    private static String unscaled(String value) {
        String carried = "parts[%s] * 10 + bitwise_right_shift_arithmetic(%s, 48)";
        String withDigit = let(
                "lo",
                "parts[3] * 10 + CAST(digit AS bigint) * if(d < 0, -1, 1)",
                let(
                        "mid",
                        carried.formatted(2, "lo"),
                        "transform(ARRAY[%s, mid, lo], p -> bitwise_and(p, %s))"
                                .formatted(carried.formatted(1, "mid"), (1L << 48) - 1)));
        String hex =
                "reduce(regexp_extract_all(CAST(d AS varchar), '[0-9]'), ARRAY[BIGINT '0', 0, 0], (parts, digit) -> %s, parts -> %s)"
                        .formatted(withDigit, "array_join(transform(parts, p -> lpad(to_base(p, 16), 12, '0')), '')");
        return "regexp_replace(%s, '^(00(?=[0-7])|ff(?=[89a-f]))+')".formatted(let("d", value, hex));
    }

    /** Names a value, so that the SQL holds it once however often it is used. */
    private static String let(String name, String value, String body) {
        return "transform(ARRAY[%s], %s -> %s)[1]".formatted(value, name, body);
    }
}
