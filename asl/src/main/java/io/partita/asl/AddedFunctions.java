package io.partita.asl;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dashjoin.jsonata.Jsonata.JFunction;
import com.dashjoin.jsonata.Utils;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.google.common.collect.Lists;
import io.partita.base.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The functions that Step Functions adds to JSONata. As with JSONata's own, an undefined argument gives undefined. */
final class AddedFunctions {
    static final Map<String, JFunction> BY_NAME = Map.of(
            "partition",
                    function("<an:a>", arguments -> partition((List<?>) arguments.get(0), whole(arguments.get(1)))),
            "range",
                    function(
                            "<nnn:a>",
                            arguments ->
                                    range(whole(arguments.get(0)), whole(arguments.get(1)), whole(arguments.get(2)))),
            "hash", function("<ss:s>", arguments -> hash((String) arguments.get(0), (String) arguments.get(1))),
            "uuid", function("<:s>", _ -> UUID.randomUUID().toString()),
            "parse", function("<s:j>", arguments -> parse((String) arguments.get(0))));

    private static final List<String> HASHES = List.of("MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512");

    private AddedFunctions() {}

    private static JFunction function(String signature, Function<List<?>, Object> body) {
        return new JFunction(
                (_, arguments) ->
                        ((List<?>) arguments).stream().anyMatch(Objects::isNull) ? null : body.apply(arguments),
                signature);
    }

    private static int whole(Object number) {
        return (int) Math.floor(((Number) number).doubleValue());
    }

    private static List<Object> partition(List<?> items, int size) {
        List<Object> parts = items.isEmpty() ? Utils.createSequence() : new ArrayList<>();
        Lists.partition(items, size).forEach(part -> parts.add(new ArrayList<>(part)));
        return parts;
    }

    /** A sequence, so one number stands alone and none is undefined, unless the caller puts brackets round it. */
    private static List<Object> range(int first, int last, int step) {
        List<Object> numbers = Utils.createSequence();
        IntStream.iterate(first, at -> step > 0 ? at <= last : step < 0 && at >= last, at -> Math.addExact(at, step))
                .forEach(numbers::add);
        return numbers;
    }

    private static String hash(String text, String algorithm) {
        checkArgument(HASHES.contains(algorithm), "the hash algorithm must be one of %s", HASHES);
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object parse(String json) {
        try {
            return JsonataValues.fromJson(Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(json));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("$parse was given invalid JSON: " + e.getOriginalMessage(), e);
        }
    }
}
