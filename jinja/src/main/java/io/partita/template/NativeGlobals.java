package io.partita.template;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import io.partita.template.syntax.Expression;
import io.partita.template.syntax.Parser;
import io.partita.template.syntax.Statement;
import io.partita.template.syntax.SyntaxException;
import io.partita.template.value.Limits;
import io.partita.template.value.Numbers;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The globals of a template that is evaluated for its value. In it, {@code as_number} and its kin give text, as in
 * dbt, and that text is converted only if it turns out to be the whole result.
 */
final class NativeGlobals implements Globals {
    private static final Set<String> CONVERSIONS = Set.of("as_text", "as_bool", "as_number", "as_native");
    private static final Pattern STRING_LITERAL =
            Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern LOWER_CASE_CONSTANT = Pattern.compile("\\b(?:true|false|none)\\b");

    private final Globals globals;
    private final IdentityHashMap<Object, String> requested = new IdentityHashMap<>();

    NativeGlobals(Globals globals) {
        this.globals = globals;
    }

    @Override
    public @Nullable Object lookup(String name) {
        return globals.lookup(name);
    }

    @Override
    public boolean lenient() {
        return globals.lenient();
    }

    /** Notes the result of a filter. A conversion gets a string of its own, by whose identity it is known later. */
    @Nullable
    Object filtered(String filter, @Nullable Object result) {
        if (!CONVERSIONS.contains(filter)) {
            return result;
        }
        String text = String.valueOf(Values.str(result).toCharArray());
        requested.put(Limits.hold(text), filter);
        return text;
    }

    @Nullable
    Object convert(@Nullable Object result) {
        String filter = requested.getOrDefault(result, "as_text");
        if (filter.equals("as_text") || !(result instanceof String text)) {
            return result;
        }
        Object value = literal(text);
        if (filter.equals("as_bool") && !(value instanceof Boolean)) {
            throw new PartitaException("could not convert '" + text + "' with as_bool, which takes True or False");
        }
        if (filter.equals("as_number") && !(value instanceof Number)) {
            throw new PartitaException("could not convert '" + text + "' with as_number");
        }
        return value;
    }

    /** The value that the text spells as a Python literal, or else the text. */
    private static @Nullable Object literal(String text) {
        if (LOWER_CASE_CONSTANT
                .matcher(STRING_LITERAL.matcher(text).replaceAll(""))
                .find()) {
            return text;
        }
        try {
            List<Statement> statements = Parser.parse("{{ " + text + " }}", 1).statements();
            if (statements.size() == 1
                    && statements.getFirst() instanceof Statement.Print print
                    && isLiteral(print.value())) {
                return new Evaluator(Scope.root("", _ -> Undefined.ABSENT)).evaluate(print.value());
            }
        } catch (SyntaxException | TemplateException _) {
            // Python writes some floats in ways that Jinja does not, such as ".5".
        }
        return text.contains(".") ? requireNonNullElse(Numbers.parseFloat(text), text) : text;
    }

    private static boolean isLiteral(Expression expression) {
        return switch (expression) {
            case Expression.Constant _ -> true;
            case Expression.Signed signed -> signed.operand() instanceof Expression.Constant;
            case Expression.ListOf list -> list.items().stream().allMatch(NativeGlobals::isLiteral);
            case Expression.TupleOf tuple -> tuple.items().stream().allMatch(NativeGlobals::isLiteral);
            case Expression.DictOf dict ->
                dict.entries().stream().allMatch(entry -> isLiteral(entry.getKey()) && isLiteral(entry.getValue()));
            default -> false;
        };
    }
}
