package io.partita.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Maps;
import com.google.common.primitives.Bytes;
import io.partita.api.RunOption;
import io.partita.base.Json;
import io.partita.project.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps secrets out of what is stored or shown. Templates cannot read one, but a profile or a var can pass it on. */
public record Secrets(List<String> values) {
    public static final Secrets NONE = new Secrets(List.of());

    private static final String MASK = "*****";
    /** Masking a shorter value, or the dummy keys of a local stack, would garble names and hide nothing. */
    private static final int MIN_LENGTH = 4;

    private static final int MIN_KEY_LENGTH = 16;
    /** What follows a text that has been cut short. */
    private static final String CUT = "...";

    private static final int MIN_CUT_LENGTH = 8;

    /** Masks each text as it is read. Its mapper is made only for a run that has secrets. */
    private static final class MaskedText extends JsonDeserializer<String> {
        static final ObjectMapper MAPPER =
                Json.MAPPER.copy().registerModule(new SimpleModule().addDeserializer(String.class, new MaskedText()));
        /** The fields of a report by which other things are looked up. */
        private static final Set<String> IDENTIFIERS = Set.of("run", "id", "kind");

        @Override
        public String deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return IDENTIFIERS.contains(String.valueOf(json.currentName()))
                    ? json.getText()
                    : ((Secrets) context.getAttribute(Secrets.class)).mask(json.getText());
        }
    }

    /** The longest go first, as one may hold another. */
    public Secrets {
        values = values.stream()
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** The secrets among environment variables or vars, known by their names. */
    public static Secrets among(Map<String, ? extends @Nullable Object> variables) {
        return new Secrets(variables.keySet().stream()
                .filter(name -> Environment.isSecret(name) && variables.get(name) != null)
                .flatMap(name -> Stream.of(String.valueOf(variables.get(name)).strip())
                        .filter(value -> value.length() >= (name.startsWith("AWS_") ? MIN_KEY_LENGTH : MIN_LENGTH)))
                .toList());
    }

    /** Those among the vars of an execution's input, however wrong that is otherwise. */
    public static Secrets ofInput(JsonNode input) {
        return among(input.path(RunOption.VARS.key())
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().asText(""))));
    }

    public Secrets and(Secrets others) {
        return new Secrets(
                Stream.concat(values.stream(), others.values.stream()).toList());
    }

    /** The variables whose secrets stand in a text, and so are known to whoever has it. */
    public static Map<String, String> within(String text, Map<String, String> environment) {
        return Maps.filterEntries(
                environment,
                variable -> among(Map.ofEntries(variable)).values().stream().anyMatch(text::contains));
    }

    static boolean isMasked(String text) {
        return text.contains(MASK);
    }

    /** Whether a JSON text holds any of them. */
    public boolean areIn(byte[] json) {
        return values.stream()
                .anyMatch(secret -> Bytes.indexOf(json, escaped(secret).getBytes(UTF_8)) >= 0);
    }

    /** Also finds them where the text quotes JSON, and where it breaks off within one. */
    public String mask(String text) {
        return values.stream()
                .flatMap(secret -> Stream.of(escaped(secret), secret))
                .reduce(text, (masked, secret) -> maskStart(masked.replace(secret, MASK), secret));
    }

    private static String maskStart(String text, String secret) {
        String masked = text;
        for (int end = MIN_CUT_LENGTH; end < secret.length() && masked.contains(secret.substring(0, end)); end++) {
            masked = masked.replace(secret.substring(0, end) + CUT, MASK + CUT);
        }
        return masked;
    }

    private static String escaped(String secret) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(secret));
    }

    /** A value that can be written as JSON, with its texts masked. Its times, constants and paths stay usable. */
    public <T> T mask(T value, Class<T> type) {
        try {
            return values.isEmpty()
                    ? value
                    : MaskedText.MAPPER
                            .readerFor(type)
                            .withAttribute(Secrets.class, this)
                            .readValue(Json.bytes(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Masks the texts of a tree in place, and gives it back. */
    public JsonNode mask(JsonNode tree) {
        if (values.isEmpty()) {
            return tree;
        }
        if (tree instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(mask(field.getValue())));
        } else if (tree instanceof ArrayNode array) {
            for (int index = 0; index < array.size(); index++) {
                array.set(index, mask(array.get(index)));
            }
        }
        return tree.isTextual() ? TextNode.valueOf(mask(tree.asText())) : tree;
    }
}
