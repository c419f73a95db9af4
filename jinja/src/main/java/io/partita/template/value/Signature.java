package io.partita.template.value;

import com.google.common.base.Splitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The name and the parameters of a function that takes arguments by position or by name, as Python's do. */
public record Signature(String name, List<String> parameters) {
    private static final Splitter WORDS = Splitter.onPattern("[(), ]+").omitEmptyStrings();

    /** What a function does with its arguments. */
    @FunctionalInterface
    public interface Body {
        @Nullable
        Object apply(Arguments.Bound call);
    }

    /** A function that is declared like {@code "quote(identifier)"}. */
    public static TemplateFunction of(String declaration, Body body) {
        return arguments -> {
            Limits.spend(10);
            return body.apply(parse(declaration).bind(arguments));
        };
    }

    /** A method without parameters that answers a known value. */
    public static TemplateFunction constant(String name, @Nullable Object value) {
        return of(name, _ -> value);
    }

    /** A dict's {@code get}, over a look-up that answers an {@link Undefined} for what it lacks. */
    public static TemplateFunction getOrDefault(Body lookUpKey) {
        return of("get(key, default)", call -> {
            Object found = lookUpKey.apply(call);
            return found instanceof Undefined ? call.get("default", null) : found;
        });
    }

    static Signature parse(String declaration) {
        List<String> words = WORDS.splitToList(declaration);
        return new Signature(words.getFirst(), words.subList(1, words.size()));
    }

    Arguments.Bound bind(Arguments arguments) {
        return arguments.bind(name, parameters);
    }
}
