package io.partita.project;

import com.google.common.base.Splitter;
import io.partita.template.value.Arguments;
import io.partita.template.value.Limits;
import io.partita.template.value.TemplateFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes template functions that take arguments by position or by name, as Python's do. */
public final class Signature {
    private static final Splitter WORDS = Splitter.onPattern("[(), ]+").omitEmptyStrings();

    /** What a function does with its arguments. */
    @FunctionalInterface
    public interface Body {
        @Nullable
        Object apply(Arguments.Bound call);
    }

    private Signature() {}

    /** A function declared like {@code "quote(identifier)"}. */
    public static TemplateFunction of(String signature, Body body) {
        return arguments -> {
            Limits.spend(10);
            List<String> words = WORDS.splitToList(signature);
            return body.apply(arguments.bind(
                    words.getFirst(), words.subList(1, words.size()).toArray(String[]::new)));
        };
    }

    /** A method without parameters that answers a known value. */
    public static TemplateFunction constant(String name, @Nullable Object value) {
        return of(name + "()", _ -> value);
    }
}
